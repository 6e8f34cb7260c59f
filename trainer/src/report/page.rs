//! The frame of a page. It loads nothing and runs no script.

use maud::{DOCTYPE, Html, html};

const STYLE: &str = include_str!("page.css");

pub fn page(title: &str, body: Html) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (Html::from_already_escaped_const(STYLE)) }
            }
            body { main { (body) } }
        }
    };
    page.into_string()
}

pub fn notes(lines: &[String]) -> Html {
    html! { ul.notes { @for line in lines { li { (line) } } } }
}

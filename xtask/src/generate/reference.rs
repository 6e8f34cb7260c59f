//! The C reference.

use heck::ToTitleCase;

use super::api::{Api, Function, Role, Token, declaration};
use super::text::{NOTICE, commas, prefixed};

pub fn page(api: &Api) -> String {
    let mut out = format!("<!-- {NOTICE} -->\n# C reference\n\n");
    out += "Everything in `cadlag.h`. [The C API](c-api.md) has the rules that hold for all of it. Shapes are\n\
            row-major, and a name in a shape that is not an argument is any size that fits the lengths given.\n";
    let section_of = |function: &Function| {
        let owners =
            api.handles.iter().filter(|own| function.name.starts_with(&format!("{}_", own.name)));
        owners.max_by_key(|own| own.name.len()).map(|own| &own.name)
    };
    for handle in &api.handles {
        out += &format!("\n## `cadlag_{}`\n\n{}", handle.name, prefixed("", &handle.doc));
        out.extend(
            api.functions.iter().filter(|own| section_of(own) == Some(&handle.name)).map(entry),
        );
    }
    out += "\n## Other functions\n";
    out.extend(api.functions.iter().filter(|own| section_of(own).is_none()).map(entry));
    out += "\n## Structs\n";
    for record in &api.records {
        out += &format!(
            "\n### `cadlag_{}`\n\n{}\n| Field | Meaning |\n|---|---|\n",
            record.name,
            prefixed("", &record.doc)
        );
        for field in &record.fields {
            out += &format!(
                "| `{}` | {} |\n",
                declaration(&field.c_type, &field.name),
                field.doc.join(" ")
            );
        }
    }
    out += "\n## Constants\n\n`CADLAG_VERSION` is the version of the header, as text.\n";
    for group in &api.groups {
        out += &format!("\n| {} | Value | Meaning |\n|---|---|---|\n", group.name.to_title_case());
        for member in &group.members {
            out += &format!(
                "| `{}` | {} | {} |\n",
                group.c_name(member),
                member.value,
                member.doc.join(" ")
            );
        }
    }
    out
}

fn entry(function: &Function) -> String {
    let token = |token: &Token| match token {
        Token::Name(own) | Token::Literal(own) => own.clone(),
        Token::Size(getter, handle) => format!("cadlag_{getter}({handle})"),
    };
    let shapes = function.arguments.iter().filter_map(|own| {
        let (Role::Input(array) | Role::Output(array)) = &own.role else { return None };
        let (name, shape) =
            (&own.name, commas(array.shape.iter().map(|extent| extent.render(token))));
        (shape != format!("{name}_len")).then(|| format!("{name}: [{shape}]"))
    });
    let declaration = function.c_declaration(&format!("cadlag_{}", function.name));
    format!(
        "\n### `cadlag_{}`\n\n```c\n{};\n{}```\n\n{}",
        function.name,
        wrapped(&declaration),
        prefixed("// ", shapes),
        prefixed("", &function.doc)
    )
}

fn wrapped(declaration: &str) -> String {
    let mut lines = vec![String::new()];
    for part in declaration.split_inclusive(", ") {
        if lines[lines.len() - 1].len() + part.len() > 96 {
            lines.push("    ".into());
        }
        *lines.last_mut().expect("never empty") += part;
    }
    Vec::from_iter(lines.iter().map(|line| line.trim_end())).join("\n")
}

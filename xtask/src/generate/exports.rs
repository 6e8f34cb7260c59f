//! The list of exports that `tests/c/arguments.c` calls with bad arguments.

use super::api::{Api, Argument, Array, Function, Meaning, Number, Returns, Role, Token};
use super::text::{NOTICE, commas, prefixed};

pub fn source(api: &Api) -> String {
    let mut out = format!("/* {NOTICE} */\n");
    for handle in api.objects() {
        out +=
            &format!("static void free_{0}(void *own) {{ cadlag_{0}_free(own); }}\n", handle.name);
    }
    let exports = api.functions.iter().filter(|own| !own.is_support());
    out.extend(exports.clone().map(|function| describe(function) + &call(function)));
    let entries = exports.map(|own| format!("{{\"{0}\", describe_{0}, call_{0}}},", own.name));
    out += &format!("\nstatic const export EXPORTS[] = {{\n{}}};\n", prefixed("    ", entries));
    let support = api.functions.iter().filter(|own| own.is_support());
    let calls = support.map(|own| format!("cadlag_{}(NULL);", own.name));
    out + &format!(
        "\nstatic void call_the_rest_with_null(void) {{\n{}}}\n",
        prefixed("    ", calls)
    )
}

fn entries(array: &Array) -> String {
    let token = |token: &Token| match token {
        Token::Name(name) => format!("usual(\"{name}\")"),
        Token::Literal(text) => text.clone(),
        Token::Size(getter, handle) => format!("cadlag_{getter}(named(\"{handle}\")->as.pointer)"),
    };
    Vec::from_iter(array.shape.iter().map(|extent| format!("({})", extent.render(token))))
        .join(" * ")
}

/// A function that lists valid arguments.
fn describe(function: &Function) -> String {
    let line = |Argument { name, role, is_optional, .. }: &Argument| {
        let (name_text, optional) = (format!("{name:?}"), u8::from(*is_optional));
        match role {
            Role::Context => "add_context();".into(),
            Role::Handle(kind) => format!("add_handle({name_text}, {kind:?}, {optional});"),
            Role::Handles(kind) => format!("add_handles({name_text}, {kind:?});"),
            Role::Scalar(own) => {
                let is_choice = matches!(own.meaning, Meaning::Choice(_));
                format!(
                    "add_scalar({name_text}, {}, {});",
                    own.number.storage(),
                    u8::from(is_choice)
                )
            }
            Role::Derived => {
                let total = function.totals.iter().find(|(own, _)| own == name);
                format!(
                    "add_length({name_text}, {});",
                    total.map_or("NULL".into(), |(_, array)| format!("{array:?}"))
                )
            }
            Role::Text => format!("add_text({name_text}, {optional});"),
            Role::Texts => format!("add_texts({name_text});"),
            Role::Input(own) => format!(
                "add_input({name_text}, {}, {}, {optional});",
                own.number.storage(),
                entries(own)
            ),
            Role::Output(own) => format!(
                "add_output({name_text}, {}, {}, NULL);",
                own.number.storage(),
                entries(own)
            ),
            Role::NewScalar(own) => {
                format!("add_output({name_text}, {}, 1, NULL);", own.number.storage())
            }
            Role::NewText => format!("add_output({name_text}, SIZE, 1, NULL);"),
            Role::NewHandle(kind) => format!("add_output({name_text}, SIZE, 1, free_{kind});"),
            Role::Raw => format!("add_input({name_text}, I32, 1, 1);"),
            Role::Options(..) => unreachable!("its fields are listed"),
        }
    };
    format!(
        "\nstatic void describe_{}(void) {{\n{}}}\n",
        function.name,
        prefixed("    ", function.flat().map(line))
    )
}

fn call(function: &Function) -> String {
    fn passed(own: &Argument) -> String {
        let member = match &own.role {
            Role::Options(record, fields) => {
                return format!(
                    "&(cadlag_{record}){{sizeof(cadlag_{record}), {}}}",
                    commas(fields.iter().map(passed))
                );
            }
            Role::Scalar(own) if matches!(own.number, Number::F64 | Number::F32) => "real",
            Role::Scalar(_) | Role::Derived => "whole",
            _ => "pointer",
        };
        format!("named({:?})->as.{member}", own.name)
    }
    let call =
        format!("cadlag_{}({})", function.name, commas(function.arguments.iter().map(passed)));
    let body = if matches!(function.returns, Returns::Error) {
        format!("return {call};")
    } else {
        format!("{call};\n    return cannot_fail();")
    };
    format!("\nstatic cadlag_error *call_{}(void) {{\n    {body}\n}}\n", function.name)
}

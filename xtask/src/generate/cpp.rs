//! The low layer for C++.

use super::api::{Api, Argument, Array, Function, Meaning, Number, Returns, Role, Scalar, Token};
use super::text::{NOTICE, commas, group_type, prefixed};

pub fn source(api: &Api) -> String {
    let mut out = format!(
        "// {NOTICE}\n#pragma once\n\n#include <tuple>\n\n#include \"support.hpp\"\n\nnamespace cadlag {{\n"
    );
    for group in api.groups.iter().filter(|group| !group.is_flags()) {
        out += &format!("\n/// The `CADLAG_{}_` constants.\n", group.name.to_uppercase());
        out += &format!("enum class {} : {} {{\n", group_type(&group.name), group.number.c());
        for member in &group.members {
            out += &prefixed("    /// ", &member.doc);
            out += &format!("    {} = {},\n", member.name, group.c_name(member));
        }
        out += "};\n";
    }
    out += "\nnamespace low {\n\n";
    for handle in api.objects() {
        let name = &handle.name;
        out += &format!("using {name}_owner = Owner<cadlag_{name}, cadlag_{name}_free>;\n");
    }
    for function in api.calls() {
        out += &format!("\n{}{}", prefixed("/// ", &function.doc), wrapper(api, function));
    }
    out + "\n} // namespace low\n} // namespace cadlag\n"
}

fn element(number: Number) -> &'static str {
    if number == Number::Complex { "std::complex<double>" } else { number.c() }
}

fn scalar(api: &Api, own: &Scalar) -> String {
    match &own.meaning {
        Meaning::Boolean => "bool".into(),
        Meaning::Choice(group) if !api.group(group).is_flags() => group_type(group),
        _ => own.number.c().into(),
    }
}

fn array(template: &str, constness: &str, own: &Array) -> String {
    format!("{template}<{constness}{}, {}>", element(own.number), own.shape.len())
}

fn shape(own: &Array) -> String {
    let token = |token: &Token| match token {
        Token::Name(name) => format!("static_cast<size_t>({name})"),
        Token::Literal(text) => text.clone(),
        Token::Size(getter, handle) => format!("cadlag_{getter}({handle})"),
    };
    format!("{{{}}}", commas(own.shape.iter().map(|extent| extent.render(token))))
}

fn parameters(api: &Api, function: &Function) -> String {
    let input = |own: &Argument| {
        let kind = match &own.role {
            Role::Scalar(own) => scalar(api, own),
            Role::Input(own) => array("Span", "const ", own),
            Role::Handles(kind) => format!("Span<const cadlag_{kind} *const>"),
            Role::Text if own.is_optional => "const std::optional<std::string> &".into(),
            Role::Text => "const std::string &".into(),
            Role::Texts => "const std::vector<std::string> &".into(),
            _ => own.c_type.clone(),
        };
        format!("{kind} {}", own.name).replace("* ", "*").replace("& ", "&")
    };
    let mut all =
        Vec::from_iter(function.takes_context().then(|| "const cadlag_context *context".into()));
    all.extend(function.inputs().map(input));
    all.extend(function.extra_sizes.iter().map(|name| format!("size_t {name}")));
    let optional = function.outputs().filter(|own| own.is_optional);
    all.extend(optional.map(|own| format!("bool want_{}", own.name)));
    if let Some(Argument { role: Role::Output(own), .. }) = function.destination() {
        all.push(format!("std::optional<{}> into = {{}}", array("Span", "", own)));
    }
    commas(all)
}

/// The statements before the call.
fn preparation(function: &Function) -> Vec<String> {
    let mut lines = Vec::new();
    if function.is_entry() && !function.name.starts_with("version") {
        lines.push("ensure_compatible();".into());
    }
    for Argument { name, role, is_optional, .. } in function.inputs() {
        match role {
            Role::Handle(_) if !is_optional => {
                lines.push(format!("ensure_open({name}, \"{name}\");"))
            }
            Role::Texts => {
                lines.push(format!("const auto {name}_texts = texts({name}, \"{name}\");"))
            }
            _ => {}
        }
    }
    for own in &function.bound {
        let is_list = function
            .inputs()
            .any(|input| input.name == own.input && matches!(input.role, Role::Texts));
        let length = if is_list { "size()".into() } else { format!("extent({})", own.axis) };
        let value = own.value(format!("{}.{length}", own.input));
        lines.push(format!("[[maybe_unused]] const size_t {} = {value};", own.name));
    }
    for own @ Argument { name, role, is_optional, .. } in function.flat() {
        match role {
            Role::Input(array) if !function.checks_length(name, array) => {
                let guard =
                    if *is_optional { format!("if ({name}.data()) ") } else { String::new() };
                lines.push(format!("{guard}ensure_shape({name}, {}, \"{name}\");", shape(array)));
            }
            Role::Output(own_array) => {
                lines.push(format!("{} {name}_made;", array("Array", "", own_array)));
                let mut guards = Vec::from_iter(is_optional.then(|| format!("want_{name}")));
                guards.extend(function.is_destination(own).then(|| "!into".into()));
                let guard = if guards.is_empty() {
                    String::new()
                } else {
                    format!("if ({}) ", guards.join(" && "))
                };
                lines.push(format!("{guard}{name}_made.allocate({});", shape(own_array)));
                let given = if function.is_destination(own) { "into ? *into : " } else { "" };
                lines.push(format!(
                    "const {} {name} = {given}{name}_made.span();",
                    array("Span", "", own_array)
                ));
                if function.is_destination(own) && !function.checks_length(name, own_array) {
                    lines.push(format!("ensure_shape({name}, {}, \"{name}\");", shape(own_array)));
                }
            }
            Role::NewHandle(kind) => lines.push(format!("cadlag_{kind} *{name} = nullptr;")),
            Role::NewScalar(own) => lines.push(format!("{} {name} = 0;", own.number.c())),
            Role::NewText => lines.push(format!("const char *{name} = nullptr;")),
            _ => {}
        }
    }
    lines.extend(
        function
            .totals
            .iter()
            .map(|(name, array)| format!("const size_t {name} = {array}.size();")),
    );
    for own in &function.arguments {
        if let Role::Options(record, fields) = &own.role {
            let fields = commas(fields.iter().map(passed));
            lines.push(format!(
                "const cadlag_{record} {}{{sizeof(cadlag_{record}), {fields}}};",
                own.name
            ));
        }
    }
    lines
}

fn passed(own: &Argument) -> String {
    let name = &own.name;
    match &own.role {
        Role::Scalar(Scalar { meaning: Meaning::Boolean | Meaning::Choice(_), number }) => {
            format!("static_cast<{}>({name})", number.c())
        }
        Role::Input(array) | Role::Output(array) if array.number == Number::Complex => {
            format!("reinterpret_cast<{}>({name}.data())", own.c_type)
        }
        Role::Input(_) | Role::Output(_) | Role::Handles(_) => format!("{name}.data()"),
        Role::Text if own.is_optional => format!("{name} ? c_text(*{name}, \"{name}\") : nullptr"),
        Role::Text => format!("c_text({name}, \"{name}\")"),
        Role::Texts => format!("{name}_texts.data()"),
        Role::NewScalar(_) if own.is_optional => format!("want_{name} ? &{name} : nullptr"),
        Role::Options(..) | Role::NewHandle(_) | Role::NewScalar(_) | Role::NewText => {
            format!("&{name}")
        }
        _ => name.clone(),
    }
}

fn wrapper(api: &Api, function: &Function) -> String {
    let call =
        format!("cadlag_{}({})", function.name, commas(function.arguments.iter().map(passed)));
    let mut lines = preparation(function);
    lines.push(match &function.returns {
        Returns::Error => format!("check({call});"),
        Returns::Nothing => format!("{call};"),
        Returns::Scalar(own) => format!("return static_cast<{}>({call});", scalar(api, own)),
        Returns::Text => format!("return lent_text({call});"),
        Returns::Array(own) => format!("return lent({call}, {});", shape(own)),
    });
    let is_tuple = function.outputs().count() > 1;
    let results =
        Vec::from_iter(function.outputs().map(|Argument { name, role, .. }| match role {
            Role::Output(_) if is_tuple => format!("std::move({name}_made)"),
            Role::Output(_) => format!("{name}_made"),
            Role::NewHandle(kind) => format!("{kind}_owner({name})"),
            Role::NewText => format!("std::string({name})"),
            _ => name.clone(),
        }));
    match &results[..] {
        [] => {}
        [one] => lines.push(format!("return {one};")),
        _ => lines.push(format!("return std::make_tuple({});", results.join(", "))),
    }
    format!(
        "inline auto {}({}) {{\n{}}}\n",
        function.name,
        parameters(api, function),
        prefixed("    ", lines)
    )
}

//! The low layer for R: a `.Call` routine for each export.

use super::api::{
    Api, Argument, Array, Function, Meaning, Number, Returns, Role, Scalar, Token, declaration,
};
use super::text::{NOTICE, commas, prefixed};

pub fn source(api: &Api) -> String {
    let mut out = format!("/* {NOTICE} */\n#include \"dynamic.h\"\n\n#include \"support.h\"\n");
    for group in &api.groups {
        let members = group.members.iter().map(|own| format!("{{{:?}, {}}},", own.name, own.value));
        out += &format!(
            "\nconst constant {}_constants[] = {{\n{}    {{NULL, 0}},\n}};\n",
            group.name,
            prefixed("    ", members)
        );
    }
    for handle in api.objects() {
        let name = &handle.name;
        out += &format!(
            "\n{}static void free_{name}(void *own) {{ cadlag.{name}_free(own); }}\n",
            prefixed("// ", &handle.doc)
        );
        out += &format!("static kind {name}_kind = {{\"cadlag_{name}\", free_{name}, NULL}};\n");
    }
    out += "\n#include \"session.h\"\n";
    for function in api.calls() {
        out += &format!("\n{}{}", prefixed("// ", &function.doc), routine(api, function));
    }
    let entry = |name: &str, count: usize| {
        format!("{{\"{name}\", (DL_FUNC)(void (*)(void))call_{name}, {count}}},")
    };
    let entries = api.calls().map(|own| entry(&own.name, parameters(own).len()));
    let by_hand = [entry("close", 1), entry("metric_names", 0), entry("split_points", 2)];
    let entries = prefixed("    ", entries.chain(by_hand));
    out + &format!(
        "\nconst R_CallMethodDef routines[] = {{\n{entries}    {{NULL, NULL, 0}},\n}};\n"
    )
}

fn parameters(function: &Function) -> Vec<String> {
    let inputs = function.inputs().filter(|own| !matches!(own.role, Role::Raw));
    let optional = function.outputs().filter(|own| own.is_optional);
    let names = inputs.map(|own| own.name.clone()).chain(function.extra_sizes.iter().cloned());
    names.chain(optional.map(|own| format!("want_{}", own.name))).collect()
}

/// The `array` before it has data.
fn form(own: &Array) -> String {
    let (rank, base) = (own.shape.len(), u8::from(own.is_index));
    format!("FORM({}, {rank}, {base}, {})", own.number.storage(), u8::from(own.is_matrix))
}

fn shape(own: &Array) -> String {
    let token = |token: &Token| match token {
        Token::Name(own) | Token::Literal(own) => own.clone(),
        Token::Size(getter, handle) => format!("cadlag.{getter}({handle})"),
    };
    format!("(size_t[]){{{}}}", commas(own.shape.iter().map(|extent| extent.render(token))))
}

fn scalar_in(api: &Api, Scalar { number, meaning }: &Scalar, name: &str) -> String {
    let most = if matches!(number, Number::I32 | Number::U32) { "INT32_MAX" } else { "EXACT" };
    match (meaning, number) {
        (Meaning::Choice(group), _) => {
            format!(
                "choice_in({name}_, {group}_constants, {}, \"{name}\")",
                u8::from(api.group(group).is_flags())
            )
        }
        (Meaning::Boolean, _) => format!("flag_in({name}_, \"{name}\")"),
        (Meaning::Index, _) => format!("whole_in({name}_, 1, {most}, \"{name}\") - 1"),
        (_, Number::F64 | Number::F32) => format!("number_in({name}_, \"{name}\")"),
        (_, Number::I64) => format!("int64_in({name}_, \"{name}\")"),
        _ => format!("whole_in({name}_, 0, {most}, \"{name}\")"),
    }
}

fn conversion(api: &Api, Argument { name, role, c_type, is_optional }: &Argument) -> String {
    let optional = u8::from(*is_optional);
    let value = match role {
        Role::Handle(kind) => format!("handle_in({name}_, &{kind}_kind, {optional}, \"{name}\")"),
        Role::Handles(kind) => {
            return format!("array {name} = handles_in({name}_, &{kind}_kind, \"{name}\");");
        }
        Role::Texts => return format!("array {name} = texts_in({name}_, \"{name}\");"),
        Role::Input(own) => {
            return format!(
                "array {name} = array_in({name}_, {}, {optional}, \"{name}\");",
                form(own)
            );
        }
        Role::Scalar(own) => scalar_in(api, own, name),
        Role::Text => format!("text_in({name}_, {optional}, \"{name}\")"),
        _ => "NULL".into(),
    };
    format!("{} = {value};", declaration(c_type, name))
}

fn preparation(api: &Api, function: &Function) -> Vec<String> {
    let mut lines = Vec::from_iter(function.is_entry().then(|| "ensure_loaded();".into()));
    lines.extend(function.inputs().map(|own| conversion(api, own)));
    let extra = function.extra_sizes.iter();
    lines.extend(
        extra.map(|name| format!("size_t {name} = whole_in({name}_, 0, EXACT, \"{name}\");")),
    );
    for own in &function.bound {
        let value = own.value(format!("{}.shape[{}]", own.input, own.axis));
        lines.push(format!("size_t {} = {value};", own.name));
    }
    for own @ Argument { name, role, is_optional, .. } in function.flat() {
        if own.is_output() && *is_optional {
            lines.push(format!("int want_{name} = flag_in(want_{name}_, \"want_{name}\");"));
        }
        lines.push(match role {
            Role::Input(array) if !function.checks_length(name, array) => {
                format!("ensure_shape(&{name}, {}, \"{name}\");", shape(array))
            }
            Role::Output(array) => {
                let shape = if *is_optional {
                    format!("want_{name} ? {} : NULL", shape(array))
                } else {
                    shape(array)
                };
                format!("array {name} = array_out({}, {shape});", form(array))
            }
            _ if own.is_output() => {
                format!("{} = 0;", declaration(own.c_type[..own.c_type.len() - 1].trim(), name))
            }
            _ => continue,
        });
    }
    lines.extend(
        function.totals.iter().map(|(name, array)| format!("size_t {name} = {array}.entries;")),
    );
    for own in &function.arguments {
        if let Role::Options(record, fields) = &own.role {
            lines.push(format!(
                "cadlag_{record} {0} = {{sizeof {0}, {1}}};",
                own.name,
                commas(fields.iter().map(passed))
            ));
        }
    }
    lines
}

fn passed(own: &Argument) -> String {
    let name = &own.name;
    match own.role {
        Role::Context => "current_context()".into(),
        Role::Input(_) | Role::Output(_) | Role::Handles(_) | Role::Texts => format!("{name}.data"),
        Role::NewScalar(_) if own.is_optional => format!("want_{name} ? &{name} : NULL"),
        Role::Options(..) | Role::NewHandle(_) | Role::NewScalar(_) | Role::NewText => {
            format!("&{name}")
        }
        _ => name.clone(),
    }
}

fn scalar_out(own: &Scalar, value: &str) -> String {
    match (&own.meaning, own.number) {
        (Meaning::Index, _) => format!("index_out({value})"),
        (Meaning::Boolean, _) => format!("Rf_ScalarLogical({value})"),
        (_, Number::I64) => format!("int64_out({value})"),
        (_, Number::F64 | Number::F32) => format!("Rf_ScalarReal({value})"),
        _ => format!("count_out({value})"),
    }
}

fn result(Argument { name, role, is_optional, .. }: &Argument) -> String {
    match role {
        Role::NewHandle(kind) if kind == "events" => format!("events_out({name})"),
        Role::NewHandle(kind) => format!("handle_out({name}, &{kind}_kind)"),
        Role::NewScalar(own) if *is_optional => {
            format!("want_{name} ? {} : R_NilValue", scalar_out(own, name))
        }
        Role::NewScalar(own) => scalar_out(own, name),
        Role::NewText => format!("text_out({name})"),
        _ => format!("array_result(&{name})"),
    }
}

fn ending(value: String, protected: usize) -> Vec<String> {
    match protected {
        0 => vec![format!("return {value};")],
        _ => vec![
            format!("SEXP result = {value};"),
            format!("UNPROTECT({protected});"),
            "return result;".into(),
        ],
    }
}

/// Several results come as a list. If one of two is not asked for, the other comes bare.
fn routine(api: &Api, function: &Function) -> String {
    let call =
        format!("cadlag.{}({})", function.name, commas(function.arguments.iter().map(passed)));
    let (mut lines, outputs) = (preparation(api, function), Vec::from_iter(function.outputs()));
    // `array_out` protects what it makes.
    let mut protected = outputs.iter().filter(|own| matches!(own.role, Role::Output(_))).count();
    match function.returns {
        Returns::Error => {
            lines.push(format!("check({call}, {});", u8::from(api.quotes_position(function))))
        }
        Returns::Nothing => lines.push(format!("{call};")),
        _ => {}
    }
    let value = match (&function.returns, &outputs[..]) {
        (Returns::Scalar(own), _) => scalar_out(own, &call),
        (Returns::Text, _) => format!("text_out({call})"),
        (Returns::Array(own), _) => format!("lent_out({call}, {}, {})", form(own), shape(own)),
        (_, []) => "R_NilValue".into(),
        (_, [one]) => result(one),
        _ => {
            let names = commas(outputs.iter().map(|own| format!("{:?}", own.name)));
            if let [first, second] = outputs[..]
                && first.is_optional != second.is_optional
            {
                let (optional, other) =
                    if first.is_optional { (first, second) } else { (second, first) };
                lines.push(format!("if (!want_{}) {{", optional.name));
                lines.extend(
                    ending(result(other), protected).iter().map(|line| format!("    {line}")),
                );
                lines.push("}".into());
            }
            lines.push("static SEXP names;".into());
            lines.push(format!(
                "SEXP list = PROTECT(list_out(&names, {}, (const char *[]){{{names}}}));",
                outputs.len()
            ));
            lines.extend(
                outputs
                    .iter()
                    .enumerate()
                    .map(|(at, own)| format!("SET_VECTOR_ELT(list, {at}, {});", result(own))),
            );
            protected += 1;
            "list".into()
        }
    };
    lines.extend(ending(value, protected));
    let parameters = commas(parameters(function).iter().map(|name| format!("SEXP {name}_")));
    let parameters = if parameters.is_empty() { "void" } else { &parameters };
    format!("static SEXP call_{}({parameters}) {{\n{}}}\n", function.name, prefixed("    ", lines))
}

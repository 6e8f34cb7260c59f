//! The low layer for Julia.

use super::api::{Api, Argument, Array, Function, Meaning, Number, Returns, Role, Scalar, Token};
use super::text::{NOTICE, VERSION, camel, commas, prefixed, remedy, soname};

pub fn source(api: &Api) -> String {
    let mut out = format!(
        "# {NOTICE}\n\nconst VERSION_WANTED = {VERSION:?}\nconst SONAME = {:?}\nconst REMEDY = {:?}\n",
        soname(),
        remedy()
    );
    for group in &api.groups {
        out += &format!("\nconst {} = (\n", group.name.to_uppercase());
        for member in &group.members {
            out += &prefixed("    # ", &member.doc);
            out += &format!("    {} = {}({}),\n", member.name, element(group.number), member.value);
        }
        out += ")\n";
    }
    for handle in api.objects() {
        let (name, own) = (&handle.name, format!("Handle{{:{}}}", handle.name));
        out += &format!(
            "\n{}is_exclusive(::{own}) = {}\n",
            prefixed("# ", &handle.doc),
            handle.is_exclusive
        );
        out += &format!(
            "destroy(own::{own}) = @ccall library.cadlag_{name}_free(own::Ptr{{Cvoid}})::Cvoid\n"
        );
    }
    for record in api.records.iter().filter(|record| record.name != "complex") {
        let is_it =
            |own: &&Argument| matches!(&own.role, Role::Options(name, _) if *name == record.name);
        let Some(Argument { role: Role::Options(_, fields), .. }) =
            api.calls().flat_map(|function| &function.arguments).find(is_it)
        else {
            continue;
        };
        out += &format!(
            "\n{}struct {}\n    size::Csize_t\n",
            prefixed("# ", &record.doc),
            camel(&record.name)
        );
        out += &prefixed("    ", fields.iter().map(|own| format!("{}::{}", own.name, c_type(own))));
        out += "end\n";
    }
    for function in api.calls() {
        out += &format!(
            "\n@doc raw\"\"\"\n{}\"\"\"\n{}",
            prefixed("", &function.doc),
            wrapper(api, function)
        );
    }
    out
}

/// Sizes cross as `Int`, which has the layout of `size_t`.
fn element(number: Number) -> &'static str {
    match number {
        Number::F64 => "Float64",
        Number::F32 => "Float32",
        Number::Size => "Int",
        Number::I32 => "Int32",
        Number::I64 => "Int64",
        Number::U8 => "UInt8",
        Number::U32 => "UInt32",
        Number::U64 => "UInt64",
        Number::Complex => "ComplexF64",
    }
}

fn c_type(own: &Argument) -> String {
    match &own.role {
        Role::Scalar(own) => element(own.number).into(),
        Role::Derived => "Int".into(),
        Role::Input(own) | Role::Output(own) => format!("Ptr{{{}}}", element(own.number)),
        Role::NewScalar(own) => format!("Ptr{{{}}}", element(own.number)),
        Role::Text => "Cstring".into(),
        Role::Texts | Role::NewText => "Ptr{Cstring}".into(),
        Role::Handles(_) | Role::NewHandle(_) => "Ptr{Ptr{Cvoid}}".into(),
        Role::Options(record, _) => format!("Ref{{{}}}", camel(record)),
        Role::Context | Role::Handle(_) | Role::Raw => "Ptr{Cvoid}".into(),
    }
}

/// In Julia's order: the first axis varies fastest.
fn shape(own: &Array) -> String {
    let token = |token: &Token| match token {
        Token::Name(name) => format!("Int({name}_)"),
        Token::Literal(text) => text.replace('/', "÷"),
        Token::Size(getter, handle) => format!("{getter}({handle})"),
    };
    commas(own.shape.iter().rev().map(|extent| extent.render(token)))
}

fn parameters(function: &Function) -> String {
    let input = |own: &Argument| match &own.role {
        Role::Handle(kind) if own.is_optional => {
            format!("{}::Union{{Handle{{:{kind}}},Nothing}}", own.name)
        }
        Role::Handle(kind) => format!("{}::Handle{{:{kind}}}", own.name),
        _ => own.name.clone(),
    };
    let mut all =
        Vec::from_iter(function.inputs().map(input).chain(function.extra_sizes.iter().cloned()));
    let optional = function.outputs().filter(|own| own.is_optional);
    all.extend(optional.map(|own| format!("want_{}::Bool", own.name)));
    all.extend(function.destination().map(|_| "into=nothing".into()));
    commas(all)
}

/// The value that C is given. Each is held in a variable that ends with `_`.
fn converted(own: &Argument) -> String {
    let name = &own.name;
    let value = match &own.role {
        Role::Scalar(Scalar { number, meaning }) => match (meaning, element(*number)) {
            (Meaning::Choice(group), "Int32") => {
                format!("choice({}, {name}, \"{name}\")", group.to_uppercase())
            }
            (Meaning::Index, kind) => format!("from_one({kind}, {name}, \"{name}\")"),
            (_, kind @ ("Int" | "UInt32" | "UInt64")) => {
                format!("natural({kind}, {name}, \"{name}\")")
            }
            (_, kind) => format!("convert({kind}, {name})"),
        },
        Role::Input(array) => {
            let given = match array {
                Array { is_index: true, .. } => {
                    format!("from_one.({}, {name}, \"{name}\")", element(array.number))
                }
                Array { is_matrix: true, .. } => format!("transposed({name})"),
                _ => name.clone(),
            };
            format!(
                "input({}, Val({}), {given}, \"{name}\")",
                element(array.number),
                array.shape.len()
            )
        }
        Role::Text => format!("String({name})"),
        Role::Texts => format!("String[String(own) for own in {name}]"),
        Role::Handles(kind) => format!("collect(Handle{{:{kind}}}, {name})"),
        _ => return name.clone(),
    };
    let may_be_absent = own.is_optional && !matches!(own.role, Role::Scalar(_));
    if may_be_absent { format!("isnothing({name}) ? nothing : {value}") } else { value }
}

fn preparation(function: &Function) -> Vec<String> {
    let mut lines =
        Vec::from_iter(function.takes_context().then(|| "context_ = current_context()".into()));
    lines.extend(function.inputs().map(|own| format!("{}_ = {}", own.name, converted(own))));
    lines.extend(
        function
            .extra_sizes
            .iter()
            .map(|name| format!("{name}_ = natural(Int, {name}, \"{name}\")")),
    );
    for own in &function.bound {
        let value = own.value(format!("c_extent({}_, {})", own.input, own.axis));
        lines.push(format!("{}_ = {value}", own.name));
    }
    for own @ Argument { name, role, is_optional, .. } in function.flat() {
        let made = match role {
            Role::Input(array) if !function.checks_length(name, array) => {
                lines.push(format!(
                    "ensure_size({name}_, \"{name}\", {}, {})",
                    array.is_matrix,
                    shape(array)
                ));
                continue;
            }
            Role::Output(array) => {
                let (kind, rank, shape) = (element(array.number), array.shape.len(), shape(array));
                let fresh = format!("Array{{{kind}}}(undef, {shape})");
                match (function.is_destination(own), function.checks_length(name, array)) {
                    (false, _) => fresh,
                    (true, true) => {
                        format!("isnothing(into) ? {fresh} : output({kind}, Val({rank}), into)")
                    }
                    (true, false) => {
                        format!("isnothing(into) ? {fresh} : output({kind}, into, {shape})")
                    }
                }
            }
            Role::NewHandle(_) => "Ref(C_NULL)".into(),
            Role::NewScalar(own) => format!("Ref(zero({}))", element(own.number)),
            Role::NewText => "Ref(Cstring(C_NULL))".into(),
            _ => continue,
        };
        lines.push(if *is_optional {
            format!("{name}_ = !want_{name} ? nothing : {made}")
        } else {
            format!("{name}_ = {made}")
        });
    }
    lines
        .extend(function.totals.iter().map(|(name, array)| format!("{name}_ = entries({array}_)")));
    lines
}

fn passed(own: &Argument) -> String {
    let name = &own.name;
    match &own.role {
        Role::Options(record, fields) => {
            let field = |own: &Argument| match own.role {
                Role::Input(_) => format!("address({}_)", own.name),
                _ => format!("{}_", own.name),
            };
            format!("{0}(sizeof({0}), {1})", camel(record), commas(fields.iter().map(field)))
        }
        Role::Handles(_) => format!("[own.pointer for own in {name}_]"),
        _ if own.is_optional => format!("something({name}_, C_NULL)"),
        _ => format!("{name}_"),
    }
}

fn from_c(own: &Scalar, value: &str) -> String {
    match own.meaning {
        Meaning::Index => format!("Int({value}) + 1"),
        Meaning::Boolean => format!("{value} != 0"),
        _ => value.into(),
    }
}

fn result(Argument { name, role, is_optional, .. }: &Argument) -> String {
    let value = match role {
        Role::Output(Array { is_index: true, .. }) => format!("{name}_ .+ 1"),
        Role::Output(Array { is_matrix: true, .. }) => format!("transposed({name}_)"),
        Role::NewHandle(kind) => format!("adopt(Handle{{:{kind}}}, {name}_[])"),
        Role::NewScalar(own) => from_c(own, &format!("{name}_[]")),
        Role::NewText => format!("unsafe_string({name}_[])"),
        _ => format!("{name}_"),
    };
    if *is_optional { format!("(want_{name} ? {value} : nothing)") } else { value }
}

fn wrapper(api: &Api, function: &Function) -> String {
    let returns = match &function.returns {
        Returns::Error => "Ptr{Cvoid}".into(),
        Returns::Nothing => "Cvoid".into(),
        Returns::Scalar(own) => element(own.number).into(),
        Returns::Text => "Cstring".into(),
        Returns::Array(own) => format!("Ptr{{{}}}", element(own.number)),
    };
    let arguments =
        function.arguments.iter().map(|own| format!("{}::{}", passed(own), c_type(own)));
    // Other tasks may collect garbage during a call that can take long.
    let is_long = function.takes_context()
        || function.outputs().any(|own| matches!(own.role, Role::NewHandle(_)));
    let safe = if is_long { "gc_safe=true " } else { "" };
    let mut call =
        format!("@ccall {safe}library.cadlag_{}({})::{returns}", function.name, commas(arguments));
    let fields = function.flat().filter(|own| {
        matches!(own.role, Role::Input(_))
            && function.arguments.iter().all(|top| top.name != own.name)
    });
    let fields = Vec::from_iter(fields.map(|own| format!("{}_", own.name))).join(" ");
    if !fields.is_empty() {
        call = format!("GC.@preserve {fields} {call}");
    }
    let results = commas(function.outputs().map(result));
    let note = if api.quotes_position(function) { ", true" } else { "" };
    let finish = match &function.returns {
        Returns::Error if results.is_empty() => vec![format!("check(status{note})")],
        Returns::Error => vec![format!("check(status{note})"), results],
        Returns::Nothing => vec!["nothing".into()],
        Returns::Scalar(own) => vec![from_c(own, "status")],
        Returns::Text => vec!["status == C_NULL ? nothing : unsafe_string(status)".into()],
        Returns::Array(own) => {
            vec![format!("copy_lent(status, {}, {})", shape(own), u8::from(own.is_index))]
        }
    };
    let held = Vec::from_iter(function.arguments.iter().filter_map(|own| match own.role {
        Role::Context | Role::Handle(_) => Some(format!("{}_", own.name)),
        Role::Handles(_) => Some(format!("{}_...", own.name)),
        _ => None,
    }));
    let lends = matches!(function.returns, Returns::Text | Returns::Array(_))
        || function.outputs().any(|own| matches!(own.role, Role::NewText));
    let (mut lines, call) = (preparation(function), format!("status = {call}"));
    let mut inline = "";
    match &held[..] {
        [] => lines.extend([call].into_iter().chain(finish)),
        // Nothing between these lines can throw, so a stream does not pay for a `try`.
        [one]
            if !is_long
                && !lends
                && !one.ends_with('.')
                && function.inputs().all(|own| !matches!(own.role, Role::Text)) =>
        {
            lines.extend(
                [format!("acquire({one})"), call, format!("release({one})")]
                    .into_iter()
                    .chain(finish),
            );
            inline = "@inline ";
        }
        _ => {
            lines.push(format!("holding({}) do", held.join(", ")));
            lines.extend([call].into_iter().chain(finish).map(|line| format!("    {line}")));
            lines.push("end".into());
        }
    }
    format!(
        "{inline}function {}({})\n{}end\n",
        function.name,
        parameters(function),
        prefixed("    ", lines)
    )
}

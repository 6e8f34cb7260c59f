//! The low layer for Go.

use heck::ToLowerCamelCase;

use super::api::{Api, Argument, Array, Function, Meaning, Number, Returns, Role, Scalar, Token};
use super::text::{NOTICE, camel, commas, group_type, prefixed};

const SUPPORT: &str = r#"import "C"

import (
	"context"
	"runtime"
	"sync"
	"unsafe"
)

var load = sync.OnceValue(func() error {
	if problem := C.cadlag_load(); problem != nil {
		return &Error{Code: ErrorBackend, Message: C.GoString(problem)}
	}
	return nil
})

func copyText(own *C.char) *string {
	if own == nil {
		return nil
	}
	return new(C.GoString(own))
}

func failure(own *C.cadlag_error) error {
	defer C.cadlag_error_free(own)
	return &Error{Code: ErrorCode(C.cadlag_error_code(own)), Message: C.GoString(C.cadlag_error_message(own))}
}
"#;

pub fn source(api: &Api) -> String {
    let mut out = format!(
        "// {NOTICE}\n\npackage cadlag\n\n/*\n#cgo LDFLAGS: -ldl\n#include \"dynamic.h\"\n"
    );
    out += "\n// With a body, cgo sees that a handle holds no Go pointer, and does not search it at each call.\n";
    out.extend(
        api.handles.iter().map(|own| format!("struct cadlag_{} {{ char opaque; }};\n", own.name)),
    );
    for function in &api.functions {
        let (name, symbol) = (&function.name, format!("cadlag_{}", function.name));
        let arguments = commas(function.arguments.iter().map(|own| own.name.clone()));
        let action = if matches!(function.returns, Returns::Nothing) { "" } else { "return " };
        out += &format!("\n#cgo noescape {symbol}\n#cgo nocallback {symbol}\n");
        out += &format!(
            "static {} {{ {action}cadlag.{name}({arguments}); }}\n",
            function.c_declaration(&symbol)
        );
    }
    out += "*/\n";
    out += SUPPORT;
    for group in &api.groups {
        let kind = group_type(&group.name);
        out += &format!(
            "\n// {kind} is one of the constants below{}.\n",
            if group.is_flags() { ", or several joined with |" } else { "" }
        );
        out += &format!("type {kind} {}\n\nconst (", element(group.number));
        for member in &group.members {
            let name = exported(&format!("{}_{}", group.name, member.name));
            out += &format!(
                "\n{}\t{name} {kind} = {}\n",
                prefixed("\t// ", &member.doc),
                member.value
            );
        }
        out += ")\n";
    }
    for handle in api.objects() {
        let (name, kind) = (&handle.name, handle_type(&handle.name));
        out += &format!("\n{}type {kind} handle\n", prefixed("// ", &handle.doc));
        out += "\n// Close frees it once no call is using it. Later calls fail with [ErrClosed].\n";
        out += &format!("func (own *{kind}) Close() error {{ return (*handle)(own).close() }}\n");
        out += &format!(
            "\nfunc free{}(own unsafe.Pointer) {{\n\tC.cadlag_{name}_free((*C.cadlag_{name})(own))\n}}\n",
            camel(name)
        );
    }
    for function in api.calls() {
        out += &format!("\n{}{}", prefixed("// ", &function.doc), wrapper(api, function));
    }
    out
}

/// Go writes initialisms in capitals.
fn exported(name: &str) -> String {
    let is_initialism = |word: &&str| {
        ["io", "cpu", "cuda", "onnx", "pcd", "acd", "crps", "mae", "mse"].contains(word)
    };
    let word = |word: &str| {
        Some(word).filter(is_initialism).map_or_else(|| camel(word), str::to_uppercase)
    };
    name.split('_').map(word).collect()
}

fn handle_type(name: &str) -> String {
    match name {
        "context" => "Pool".into(),
        // The package wraps both precisions in one generic type.
        _ if name.starts_with("signature_") => name.to_lower_camel_case(),
        _ => camel(name),
    }
}

fn variable(name: &str) -> String {
    match name {
        "context" => "pool".into(),
        "len" => "length".into(),
        _ => name.to_lower_camel_case(),
    }
}

/// Sizes cross as `int`, which has the layout of `size_t`.
fn element(number: Number) -> &'static str {
    match number {
        Number::F64 => "float64",
        Number::F32 => "float32",
        Number::Size => "int",
        Number::I32 => "int32",
        Number::I64 => "int64",
        Number::U8 => "bool",
        Number::U32 => "uint32",
        Number::U64 => "uint64",
        Number::Complex => "complex128",
    }
}

fn scalar_type(own: &Scalar) -> String {
    match &own.meaning {
        Meaning::Boolean => "bool".into(),
        Meaning::Choice(group) => group_type(group),
        _ => element(own.number).into(),
    }
}

fn array_type(own: &Array) -> String {
    let element = element(own.number);
    if own.shape.len() == 1 { format!("[]{element}") } else { format!("Array[{element}]") }
}

fn go_type(own: &Argument) -> String {
    match &own.role {
        Role::Handle(kind) | Role::NewHandle(kind) => format!("*{}", handle_type(kind)),
        Role::Handles(kind) => format!("[]*{}", handle_type(kind)),
        Role::Scalar(own) | Role::NewScalar(own) => scalar_type(own),
        Role::Input(own) | Role::Output(own) => array_type(own),
        Role::Text | Role::NewText => "string".into(),
        Role::Texts => "[]string".into(),
        _ => "unsafe.Pointer".into(),
    }
}

fn cgo_type(c_type: &str) -> String {
    let base = c_type.replace("const", "").replace('*', "");
    format!("{}C.{}", "*".repeat(c_type.matches('*').count()), base.trim())
}

/// The slice that holds an array's entries.
fn entries(function: &Function, name: &str) -> String {
    let has_axes = function.flat().any(|own| {
        own.name == name
            && matches!(&own.role, Role::Input(own) | Role::Output(own) if own.shape.len() > 1)
    });
    variable(name) + if has_axes { ".Data" } else { "" }
}

fn shape(own: &Array) -> String {
    let token = |token: &Token| match token {
        Token::Name(name) => format!("int({})", variable(name)),
        Token::Literal(text) => text.clone(),
        Token::Size(getter, handle) => {
            format!("int(C.cadlag_{getter}({}Pointer))", variable(handle))
        }
    };
    // gofmt writes no spaces around the operators in a list of arguments.
    commas(own.shape.iter().map(|extent| extent.render(token).replace(' ', "")))
}

fn parameters(function: &Function) -> String {
    let mut all = Vec::from_iter(function.takes_context().then(|| "ctx context.Context".into()));
    all.extend(function.inputs().map(|own| format!("{} {}", variable(&own.name), go_type(own))));
    all.extend(function.extra_sizes.iter().map(|name| format!("{} int", variable(name))));
    let optional = function.outputs().filter(|own| own.is_optional);
    all.extend(optional.map(|own| format!("want{} bool", camel(&own.name))));
    if let Some(Argument { role: Role::Output(own), .. }) = function.destination() {
        all.push(format!("dst []{}", element(own.number)));
    }
    commas(all)
}

/// A statement that sets `err`, and the return if it did.
fn attempt(statement: String) -> String {
    format!("if {statement}; err != nil {{\n\treturn\n}}")
}

fn when(condition: Option<String>, block: String) -> String {
    condition.map_or(block.clone(), |condition| {
        format!("if {condition} {{\n{}}}", prefixed("\t", block.lines()))
    })
}

/// Takes hold of the handles, and checks the scalars and the texts.
fn acquisition(api: &Api, function: &Function) -> Vec<String> {
    let mut lines = Vec::from_iter(function.is_entry().then(|| attempt("err = load()".into())));
    for own in function.flat() {
        let (name, label) = (variable(&own.name), &own.name);
        match &own.role {
            Role::Context => lines.push(format!(
                "var threads call\n{}\ndefer threads.end(&err)",
                attempt("threads, err = begin(ctx)".into())
            )),
            Role::Handle(kind) => {
                let is_exclusive =
                    api.handles.iter().any(|own| own.name == *kind && own.is_exclusive);
                let take = attempt(format!(
                    "err = (*handle)({name}).acquire(\"{label}\", {is_exclusive})"
                ));
                let hold = format!("{take}\ndefer (*handle)({name}).release()");
                lines.push(when(own.is_optional.then(|| format!("{name} != nil")), hold));
                lines.push(format!(
                    "{name}Pointer := (*C.cadlag_{kind})((*handle)({name}).address())"
                ));
            }
            Role::Handles(kind) => {
                let take = attempt(format!("err = (*handle)(own).acquire(\"{label}\", false)"));
                let each = format!(
                    "{take}\ndefer (*handle)(own).release()\n{name}Pointers[at] = (*C.cadlag_{kind})(own.pointer)"
                );
                lines.push(format!("{name}Pointers := make([]*C.cadlag_{kind}, len({name}))"));
                lines.push(format!(
                    "for at, own := range {name} {{\n{}}}",
                    prefixed("\t", each.lines())
                ));
            }
            Role::Text => lines.push(attempt(format!("err = ensureText(\"{label}\", {name})"))),
            Role::Texts => lines.push(attempt(format!("err = ensureText(\"{label}\", {name}...)"))),
            Role::Scalar(Scalar { number: Number::Size, .. }) => {
                lines.push(attempt(format!("err = ensureNatural(\"{label}\", {name})")))
            }
            _ => {}
        }
    }
    lines
}

fn preparation(function: &Function) -> Vec<String> {
    let mut lines = Vec::new();
    for own in &function.bound {
        let (name, input) = (variable(&own.name), variable(&own.input));
        let length = if entries(function, &own.input) == input {
            format!("len({input})")
        } else {
            format!("{input}.extent({})", own.axis)
        };
        lines.push(format!("{name} := {}", own.value(length)));
    }
    for own in function.flat() {
        let (name, label, data) = (variable(&own.name), &own.name, entries(function, &own.name));
        match &own.role {
            Role::Input(array) if !function.checks_length(label, array) => {
                let whole = if data == name { format!("vector({name})") } else { name };
                let check =
                    attempt(format!("err = {whole}.ensureShape(\"{label}\", {})", shape(array)));
                lines.push(when(own.is_optional.then(|| format!("{data} != nil")), check));
            }
            Role::Output(array) => {
                let (kind, shape) = (element(array.number), shape(array));
                let (maker, given) = (
                    if data == name { "slice" } else { "array" },
                    if function.is_destination(own) { "dst" } else { "nil" },
                );
                let mut make =
                    attempt(format!("{name}, err = {maker}Of[{kind}]({given}, {shape})"));
                if function.is_destination(own) && function.checks_length(label, array) {
                    make = when(Some(format!("{name} = dst; dst == nil")), make);
                }
                lines.push(format!("var {name} {}", array_type(array)));
                lines.push(when(own.is_optional.then(|| format!("want{}", camel(label))), make));
            }
            Role::NewHandle(_) | Role::NewScalar(_) | Role::NewText => {
                lines.push(format!("var {name} {}", &cgo_type(&own.c_type)[1..]))
            }
            _ => {}
        }
    }
    lines.extend(
        function.totals.iter().map(|(name, array)| {
            format!("{} := len({})", variable(name), entries(function, array))
        }),
    );
    let is_nested = |own: &Argument| match &own.role {
        Role::Options(_, fields) => fields.iter().any(|own| matches!(own.role, Role::Input(_))),
        role => matches!(role, Role::Texts),
    };
    if function.arguments.iter().any(is_nested) {
        lines.push("var pins runtime.Pinner\ndefer pins.Unpin()".into());
    }
    for own in &function.arguments {
        let Role::Options(record, fields) = &own.role else { continue };
        let name = variable(&own.name);
        lines.push(format!("{name} := C.cadlag_{record}{{size: C.sizeof_cadlag_{record}}}"));
        for field in fields {
            if matches!(field.role, Role::Input(_)) {
                lines.push(format!("pin(&pins, {})", entries(function, &field.name)));
            }
            lines.push(format!("{name}.{} = {}", field.name, passed(function, field)));
        }
    }
    lines
}

fn passed(function: &Function, own: &Argument) -> String {
    let (name, kind) = (variable(&own.name), cgo_type(&own.c_type));
    match &own.role {
        Role::Context => format!("({kind})(threads.pointer)"),
        Role::Handle(_) => format!("{name}Pointer"),
        Role::Handles(_) => format!("unsafe.SliceData({name}Pointers)"),
        Role::Scalar(Scalar { meaning: Meaning::Boolean, .. }) => format!("{kind}(bit({name}))"),
        Role::Scalar(_) | Role::Derived => format!("{kind}({name})"),
        Role::Text => format!("({kind})(cText({name}, {}))", own.is_optional),
        Role::Texts => format!("({kind})(cTexts(&pins, {name}))"),
        Role::Input(_) | Role::Output(_) => {
            format!("({kind})(address({}))", entries(function, &own.name))
        }
        Role::Raw => format!("({kind})({name})"),
        Role::NewScalar(_) if own.is_optional => {
            format!("wanted(want{}, &{name})", camel(&own.name))
        }
        _ => format!("&{name}"),
    }
}

fn from_c(own: &Scalar, value: &str) -> String {
    if own.meaning == Meaning::Boolean {
        format!("{value} != 0")
    } else {
        format!("{}({value})", scalar_type(own))
    }
}

fn wrapper(api: &Api, function: &Function) -> String {
    let call = format!(
        "C.cadlag_{}({})",
        function.name,
        commas(function.arguments.iter().map(|own| passed(function, own)))
    );
    let mut lines = [acquisition(api, function), preparation(function)].concat();
    let mut results = Vec::from_iter(function.outputs().map(|own| {
        let name = variable(&own.name);
        let value = match &own.role {
            Role::NewHandle(kind) => {
                format!("({})(adopt(unsafe.Pointer({name}), free{}))", go_type(own), camel(kind))
            }
            Role::NewScalar(own) => from_c(own, &name),
            Role::NewText => format!("C.GoString({name})"),
            _ => name,
        };
        (go_type(own), value)
    }));
    match &function.returns {
        Returns::Error => lines.push(format!(
            "if status := {call}; status != nil {{\n\terr = failure(status)\n\treturn\n}}"
        )),
        Returns::Nothing => lines.push(call),
        Returns::Scalar(own) => results.push((scalar_type(own), from_c(own, &call))),
        Returns::Text => results.push(("*string".into(), format!("copyText({call})"))),
        Returns::Array(own) => {
            lines.push(format!("lent := {}", shape(own).replace('+', " + ")));
            results.push((
                array_type(own),
                format!("copyLent[{}](unsafe.Pointer({call}), lent)", element(own.number)),
            ));
        }
    }
    for own in function
        .outputs()
        .filter(|own| matches!(&own.role, Role::NewHandle(kind) if kind == "events"))
    {
        lines.push(format!("notePressure(int(C.cadlag_events_bytes({})))", variable(&own.name)));
    }
    let kinds =
        commas(results.iter().map(|(kind, _)| format!("_ {kind}")).chain(["err error".into()]));
    lines.push(format!(
        "return {}",
        commas(results.into_iter().map(|(_, value)| value).chain(["nil".into()]))
    ));
    let body = prefixed("\t", lines.iter().flat_map(|block| block.lines()));
    format!("func c{}({}) ({kinds}) {{\n{body}}}\n", camel(&function.name), parameters(function))
}

//! From cbindgen's parse of `src/capi` and its `cbindgen:` lines to an [`Api`].

use anyhow::{Context, Result, bail, ensure};
use cbindgen::Bindings;
use cbindgen::ir::{
    self, AnnotationSet, Documentation, IntKind, ItemContainer, Literal, PrimitiveType, Type,
};

use super::api::{
    Api, Argument, Array, Bound, Constant, Extent, Field, Function, Group, Handle, Meaning, Number,
    Record, Returns, Role, Scalar, Token,
};

pub fn api(bindings: &Bindings) -> Result<Api> {
    let mut api =
        Api { handles: Vec::new(), groups: Vec::new(), records: Vec::new(), functions: Vec::new() };
    for constant in &bindings.constants {
        add_constant(&mut api.groups, constant).context(constant.export_name.clone())?;
    }
    for item in &bindings.items {
        let name = item.deref().export_name();
        match item {
            ItemContainer::OpaqueItem(own) => api.handles.push(Handle {
                name: short(name),
                doc: doc(&own.documentation, name)?,
                is_exclusive: is_changed(bindings, name),
            }),
            ItemContainer::Struct(own) => api.records.push(record(own)?),
            _ => bail!("{name} is neither a handle nor a struct"),
        }
    }
    for own in &bindings.functions {
        let read = function(bindings, &api, own).context(own.path.name().to_owned())?;
        api.functions.push(read);
    }
    Ok(api)
}

fn short(name: &str) -> String {
    name.trim_start_matches("cadlag_").into()
}

fn doc(documentation: &Documentation, name: &str) -> Result<Vec<String>> {
    let lines = Vec::from_iter(documentation.doc_comment.iter().map(|line| line.trim().to_owned()));
    ensure!(lines.iter().any(|line| !line.is_empty()), "{name} is not documented");
    Ok(lines)
}

fn is_changed(bindings: &Bindings, handle: &str) -> bool {
    let calls = bindings.functions.iter().filter(|own| !own.path.name().ends_with("_free"));
    calls.flat_map(|own| &own.args).any(|own| c_type(&own.ty) == format!("{handle} *"))
}

fn add_constant(groups: &mut Vec<Group>, constant: &ir::Constant) -> Result<()> {
    let name = short(&constant.export_name.to_lowercase());
    let (group, member) = name.split_once('_').context("a constant is CADLAG_GROUP_MEMBER")?;
    let Literal::Expr(value) = &constant.value else { bail!("it is not a plain number") };
    if groups.last().is_none_or(|last| last.name != group) {
        let number = number(&constant.ty).context("it is not a number")?;
        groups.push(Group { name: group.into(), number, members: Vec::new() });
    }
    let doc = doc(&constant.documentation, &constant.export_name)?;
    let members = &mut groups.last_mut().expect("just pushed").members;
    members.push(Constant { name: member.into(), value: value.clone(), doc });
    Ok(())
}

fn record(own: &ir::Struct) -> Result<Record> {
    let field = |field: &ir::Field| {
        let doc = doc(&field.documentation, &format!("{}.{}", own.export_name, field.name))?;
        Ok(Field { name: field.name.clone(), c_type: c_type(&field.ty), doc })
    };
    Ok(Record {
        name: short(&own.export_name),
        doc: doc(&own.documentation, &own.export_name)?,
        fields: own.fields.iter().map(field).collect::<Result<_>>()?,
    })
}

fn number(own: &Type) -> Option<Number> {
    Some(match own {
        Type::Primitive(PrimitiveType::Double) => Number::F64,
        Type::Primitive(PrimitiveType::Float) => Number::F32,
        Type::Primitive(PrimitiveType::Integer { signed, kind, .. }) => match (kind, signed) {
            (IntKind::Size, false) => Number::Size,
            (IntKind::B8, false) => Number::U8,
            (IntKind::B32, true) => Number::I32,
            (IntKind::B32, false) => Number::U32,
            (IntKind::B64, true) => Number::I64,
            (IntKind::B64, false) => Number::U64,
            _ => return None,
        },
        Type::Path(path) if path.name() == "cadlag_complex" => Number::Complex,
        _ => return None,
    })
}

fn c_type(own: &Type) -> String {
    match own {
        Type::Ptr { ty, is_const, .. } => match (c_type(ty), is_const) {
            (inner, true) if inner.ends_with('*') => format!("{inner}const *"),
            (inner, false) if inner.ends_with('*') => format!("{inner}*"),
            (inner, true) => format!("const {inner} *"),
            (inner, false) => format!("{inner} *"),
        },
        Type::Path(path) => path.name().into(),
        Type::Primitive(PrimitiveType::Char) => "char".into(),
        _ => number(own).map_or("void", Number::c).into(),
    }
}

fn extent(text: &str) -> Extent {
    let token = |word: &str| match word.strip_suffix(')').and_then(|call| call.split_once('(')) {
        Some((getter, handle)) => Token::Size(getter.into(), handle.into()),
        None if word.starts_with(char::is_alphabetic) => Token::Name(word.into()),
        None => Token::Literal(word.into()),
    };
    Extent(text.split_whitespace().map(token).collect())
}

/// What the `cbindgen:` lines say of one argument, field or returned value.
struct Notes {
    shape: Option<Vec<String>>,
    is_optional: bool,
    is_index: bool,
    is_matrix: bool,
    is_boolean: bool,
    is_raw: bool,
}

impl Notes {
    fn of_argument(all: &AnnotationSet, name: &str) -> Self {
        let is_in = |list| all.list(list).is_some_and(|names| names.iter().any(|own| own == name));
        Self {
            shape: all.list(name),
            is_optional: is_in("optional"),
            is_index: is_in("indices"),
            is_matrix: is_in("matrices"),
            is_boolean: is_in("booleans"),
            is_raw: is_in("raw"),
        }
    }

    fn of_field(own: &AnnotationSet) -> Self {
        Self {
            shape: own.list("shape"),
            is_optional: true,
            is_index: own.bool("index").is_some(),
            is_matrix: own.bool("matrix").is_some(),
            is_boolean: own.bool("boolean").is_some(),
            is_raw: false,
        }
    }

    fn scalar(&self, api: &Api, name: &str, number: Number) -> Scalar {
        let is_named = |group: &&Group| {
            group.number == number && [name, name.trim_end_matches('s')].contains(&&*group.name)
        };
        let meaning = match api.groups.iter().find(is_named) {
            Some(group) => Meaning::Choice(group.name.clone()),
            None if self.is_index => Meaning::Index,
            None if self.is_boolean => Meaning::Boolean,
            None => Meaning::Plain,
        };
        Scalar { number, meaning }
    }

    fn array(&self, number: Number) -> Option<Array> {
        let shape = self.shape.as_ref()?.iter().map(|own| extent(own)).collect();
        Some(Array { number, shape, is_index: self.is_index, is_matrix: self.is_matrix })
    }
}

fn argument(
    bindings: &Bindings,
    api: &Api,
    name: &str,
    own: &Type,
    notes: &Notes,
) -> Result<Argument> {
    let role = match own {
        _ if notes.is_raw => Role::Raw,
        Type::Ptr { ty, is_const, .. } => match (&**ty, number(ty), is_const) {
            (_, Some(number), true) => {
                Role::Input(notes.array(number).with_context(|| format!("{name} has no shape"))?)
            }
            (_, Some(number), false) => notes
                .array(number)
                .map_or_else(|| Role::NewScalar(notes.scalar(api, "", number)), Role::Output),
            (Type::Ptr { ty, .. }, _, _) => match (short(&c_type(ty)), is_const) {
                (kind, true) if kind == "char" => Role::Texts,
                (kind, false) if kind == "char" => Role::NewText,
                (kind, true) => Role::Handles(kind),
                (kind, false) => Role::NewHandle(kind),
            },
            (Type::Path(path), _, _) => pointee(bindings, api, path.name())?,
            _ => Role::Text,
        },
        _ => Role::Scalar(notes.scalar(api, name, number(own).context("an unknown type")?)),
    };
    Ok(Argument { name: name.into(), c_type: c_type(own), role, is_optional: notes.is_optional })
}

/// A handle, or a struct of options.
fn pointee(bindings: &Bindings, api: &Api, name: &str) -> Result<Role> {
    let found = bindings.items.iter().find(|item| item.deref().export_name() == name);
    let Some(ItemContainer::Struct(own)) = found else { return Ok(Role::Handle(short(name))) };
    ensure!(own.fields[0].name == "size", "{name} does not start with its size");
    let field = |own: &ir::Field| {
        argument(bindings, api, &own.name, &own.ty, &Notes::of_field(&own.annotations))
    };
    Ok(Role::Options(short(name), own.fields[1..].iter().map(field).collect::<Result<_>>()?))
}

fn function(bindings: &Bindings, api: &Api, own: &ir::Function) -> Result<Function> {
    let (name, annotations) = (short(own.path.name()), &own.annotations);
    let names = Vec::from_iter(own.args.iter().filter_map(|own| own.name.as_deref()));
    let (mut arguments, mut lists) = (Vec::new(), Vec::new());
    for (&own_name, own) in names.iter().zip(&own.args) {
        let (mut notes, len) =
            (Notes::of_argument(annotations, own_name), format!("{own_name}_len"));
        if notes.shape.is_none() && names.contains(&&*len) {
            notes.shape = Some(vec![len]);
        }
        let mut read = argument(bindings, api, own_name, &own.ty, &notes)?;
        if own_name == "context" && !name.starts_with("context_") {
            read.role = Role::Context;
        }
        if matches!(read.role, Role::Texts | Role::Handles(_)) {
            let count = notes.shape.with_context(|| format!("{own_name} has no length"))?;
            lists.push(Bound { name: count[0].clone(), input: own_name.into(), axis: 0, less: 0 });
        }
        arguments.push(read);
    }
    let notes = Notes::of_argument(annotations, "return");
    let returns = match (&*c_type(&own.ret), &own.ret) {
        ("cadlag_error *", _) => Returns::Error,
        ("void", _) => Returns::Nothing,
        ("const char *", _) => Returns::Text,
        (_, Type::Ptr { ty, .. }) => Returns::Array(
            number(ty).and_then(|own| notes.array(own)).context("its result has no shape")?,
        ),
        (_, own) => Returns::Scalar(notes.scalar(api, "", number(own).context("an unknown type")?)),
    };
    let mut function = Function {
        doc: doc(&own.documentation, "it")?,
        name,
        arguments,
        returns,
        c_returns: c_type(&own.ret),
        bound: lists,
        totals: Vec::new(),
        extra_sizes: Vec::new(),
    };
    derive_sizes(&mut function, annotations);
    Ok(function)
}

/// Works out where each size comes from, and marks those that a caller need not pass.
fn derive_sizes(function: &mut Function, annotations: &AnnotationSet) {
    let flat = Vec::from_iter(function.flat().cloned());
    for own in &flat {
        let Role::Input(array) = &own.role else { continue };
        for (axis, extent) in array.shape.iter().enumerate() {
            let (name, less) = match &extent.0[..] {
                [Token::Name(name)] => (name, 0),
                [Token::Name(name), Token::Literal(plus), Token::Literal(one)]
                    if plus == "+" && one == "1" =>
                {
                    (name, 1)
                }
                _ => continue,
            };
            if function.bound.iter().all(|known| known.name != *name) {
                function.bound.push(Bound {
                    name: name.clone(),
                    input: own.name.clone(),
                    axis,
                    less,
                });
            }
        }
    }
    let is_bound = |name: &str| function.bound.iter().any(|own| own.name == name);
    for own in flat.iter().filter(|own| matches!(own.role, Role::Scalar(_)) && !is_bound(&own.name))
    {
        let array = annotations.atom(&own.name).flatten();
        let array = array.or(own.name.strip_suffix("_len").map(String::from));
        function.totals.extend(array.map(|array| (own.name.clone(), array)));
    }
    for own in &flat {
        let Role::Output(array) = &own.role else { continue };
        for token in array.shape.iter().flat_map(|extent| &extent.0) {
            if let Token::Name(name) = token
                && !is_bound(name)
                && !function.extra_sizes.contains(name)
                && flat.iter().all(|own| own.name != *name)
            {
                function.extra_sizes.push(name.clone());
            }
        }
    }
    let mark = |own: &mut Argument| {
        if is_bound(&own.name) || function.totals.iter().any(|(name, _)| *name == own.name) {
            own.role = Role::Derived;
        }
    };
    for own in &mut function.arguments {
        match &mut own.role {
            Role::Options(_, fields) => fields.iter_mut().for_each(mark),
            _ => mark(own),
        }
    }
}

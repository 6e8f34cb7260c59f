//! The C API as the generators see it: what each argument of each export is for.

/// Everything that `src/capi` exports. Names are without their `cadlag_`.
pub struct Api {
    pub handles: Vec<Handle>,
    pub groups: Vec<Group>,
    pub records: Vec<Record>,
    pub functions: Vec<Function>,
}

pub struct Handle {
    pub name: String,
    pub doc: Vec<String>,
    /// Some call changes it, so it serves one call at a time.
    pub is_exclusive: bool,
}

/// The constants `CADLAG_<NAME>_...`.
pub struct Group {
    pub name: String,
    pub number: Number,
    pub members: Vec<Constant>,
}

impl Group {
    pub fn is_flags(&self) -> bool {
        self.number == Number::U32
    }

    pub fn c_name(&self, member: &Constant) -> String {
        format!("cadlag_{}_{}", self.name, member.name).to_uppercase()
    }
}

pub struct Constant {
    pub name: String,
    pub value: String,
    pub doc: Vec<String>,
}

/// A struct whose fields are public.
pub struct Record {
    pub name: String,
    pub doc: Vec<String>,
    pub fields: Vec<Field>,
}

pub struct Field {
    pub name: String,
    pub c_type: String,
    pub doc: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    F64,
    F32,
    Size,
    I32,
    I64,
    U8,
    U32,
    U64,
    Complex,
}

impl Number {
    /// How the hand-written C of R's shim and of the tests names its storage.
    pub fn storage(self) -> &'static str {
        match self {
            Self::F64 => "F64",
            Self::F32 => "F32",
            Self::Size => "SIZE",
            Self::I32 | Self::U32 => "I32",
            Self::I64 | Self::U64 => "I64",
            Self::U8 => "U8",
            Self::Complex => "C64",
        }
    }

    pub fn c(self) -> &'static str {
        match self {
            Self::F64 => "double",
            Self::F32 => "float",
            Self::Size => "size_t",
            Self::I32 => "int32_t",
            Self::I64 => "int64_t",
            Self::U8 => "uint8_t",
            Self::U32 => "uint32_t",
            Self::U64 => "uint64_t",
            Self::Complex => "cadlag_complex",
        }
    }
}

#[derive(Clone, PartialEq)]
pub enum Meaning {
    Plain,
    /// A position, which Julia and R count from 1.
    Index,
    Boolean,
    /// One of a group of constants, or several if they are flags.
    Choice(String),
}

#[derive(Clone)]
pub struct Scalar {
    pub number: Number,
    pub meaning: Meaning,
}

#[derive(Clone, PartialEq)]
pub enum Token {
    Name(String),
    /// A number or an operator.
    Literal(String),
    /// A getter of a size, and the argument whose handle it reads.
    Size(String, String),
}

/// The length of one axis.
#[derive(Clone, PartialEq)]
pub struct Extent(pub Vec<Token>);

impl Extent {
    pub fn render(&self, token: impl Fn(&Token) -> String) -> String {
        Vec::from_iter(self.0.iter().map(token)).join(" ")
    }
}

#[derive(Clone)]
pub struct Array {
    pub number: Number,
    /// In C's order: the last axis varies fastest.
    pub shape: Vec<Extent>,
    pub is_index: bool,
    /// Its last two axes are `[row, column]` in every language, whichever way that stores them.
    pub is_matrix: bool,
}

#[derive(Clone)]
pub enum Role {
    /// The threads of a long call.
    Context,
    Handle(String),
    Handles(String),
    Scalar(Scalar),
    Text,
    Texts,
    Input(Array),
    /// A pointer that the library keeps.
    Raw,
    /// A struct of options. Bindings take its fields one by one.
    Options(String, Vec<Argument>),
    /// A length that bindings work out: see [`Function::bound`] and [`Function::totals`].
    Derived,
    Output(Array),
    NewHandle(String),
    NewScalar(Scalar),
    NewText,
}

#[derive(Clone)]
pub struct Argument {
    pub name: String,
    pub c_type: String,
    pub role: Role,
    /// An input may be absent, and an output need not be asked for.
    pub is_optional: bool,
}

impl Argument {
    pub fn is_output(&self) -> bool {
        use Role::{NewHandle, NewScalar, NewText, Output};
        matches!(self.role, Output(_) | NewHandle(_) | NewScalar(_) | NewText)
    }
}

pub enum Returns {
    Error,
    Nothing,
    Scalar(Scalar),
    /// Text or an array that a handle lends out, or NULL.
    Text,
    Array(Array),
}

/// A size that is read off an input: `name` is its length along `axis`, less `less`.
pub struct Bound {
    pub name: String,
    pub input: String,
    pub axis: usize,
    pub less: usize,
}

impl Bound {
    /// Its value in any of the languages, from that of the input's length.
    pub fn value(&self, length: String) -> String {
        if self.less > 0 { format!("{length} - {}", self.less) } else { length }
    }
}

pub struct Function {
    pub name: String,
    pub doc: Vec<String>,
    pub arguments: Vec<Argument>,
    pub returns: Returns,
    pub c_returns: String,
    pub bound: Vec<Bound>,
    /// Each length that counts all entries of an array, with that array.
    pub totals: Vec<(String, String)>,
    /// Sizes of outputs that only the caller knows. Bindings take them after the C arguments.
    pub extra_sizes: Vec<String>,
}

impl Function {
    /// The arguments, with each struct of options replaced by its fields.
    pub fn flat(&self) -> impl Iterator<Item = &Argument> + Clone {
        self.arguments.iter().flat_map(|argument| match &argument.role {
            Role::Options(_, fields) => fields,
            _ => std::slice::from_ref(argument),
        })
    }

    /// What the caller of a binding passes.
    pub fn inputs(&self) -> impl Iterator<Item = &Argument> {
        self.flat()
            .filter(|own| !own.is_output() && !matches!(own.role, Role::Context | Role::Derived))
    }

    pub fn outputs(&self) -> impl Iterator<Item = &Argument> {
        self.arguments.iter().filter(|own| own.is_output())
    }

    /// The only array that it writes, which a caller may supply.
    pub fn destination(&self) -> Option<&Argument> {
        let mut arrays = self.outputs().filter(|own| matches!(own.role, Role::Output(_)));
        arrays.next().filter(|_| arrays.next().is_none())
    }

    pub fn is_destination(&self, argument: &Argument) -> bool {
        self.destination().is_some_and(|own| own.name == argument.name)
    }

    /// Whether the library itself checks all there is to the shape of this array.
    pub fn checks_length(&self, name: &str, array: &Array) -> bool {
        let is_bound = self.bound.iter().any(|own| own.input == name);
        array.shape.len() == 1 && (is_bound || self.totals.iter().any(|(_, own)| own == name))
    }

    pub fn reads_size(&self, getter: &str) -> bool {
        let outputs = self.outputs().filter_map(|own| match &own.role {
            Role::Output(array) => Some(array),
            _ => None,
        });
        let mut tokens = outputs.flat_map(|array| &array.shape).flat_map(|extent| &extent.0);
        tokens.any(|token| matches!(token, Token::Size(own, _) if own == getter))
    }

    pub fn takes_context(&self) -> bool {
        self.arguments.iter().any(|own| matches!(own.role, Role::Context))
    }

    /// Whether it can be the first call of a program, which must then load and check the library.
    pub fn is_entry(&self) -> bool {
        !self.arguments.iter().any(|own| matches!(own.role, Role::Handle(_)) && !own.is_optional)
    }

    /// Errors and the freeing of handles are the business of each binding's support code.
    pub fn is_support(&self) -> bool {
        self.name.starts_with("error_") || self.name.ends_with("_free")
    }

    pub fn c_parameters(&self) -> String {
        let each = self.arguments.iter().map(|own| declaration(&own.c_type, &own.name));
        Some(Vec::from_iter(each).join(", "))
            .filter(|list| !list.is_empty())
            .unwrap_or("void".into())
    }

    /// Its C declaration under another name.
    pub fn c_declaration(&self, name: &str) -> String {
        format!("{}({})", declaration(&self.c_returns, name), self.c_parameters())
    }
}

pub fn declaration(c_type: &str, name: &str) -> String {
    format!("{c_type}{}{name}", if c_type.ends_with('*') { "" } else { " " })
}

impl Api {
    /// The functions that a low layer wraps one by one.
    pub fn calls(&self) -> impl Iterator<Item = &Function> {
        self.functions.iter().filter(|function| !function.is_support())
    }

    /// The handles that users hold.
    pub fn objects(&self) -> impl Iterator<Item = &Handle> {
        self.handles.iter().filter(|handle| handle.name != "error")
    }

    /// Whether a function's messages may quote a position, which the library counts from 0.
    pub fn quotes_position(&self, function: &Function) -> bool {
        function.inputs().any(|own| match &own.role {
            // A 64-bit index numbers a draw of an endless sample, and is never out of range.
            Role::Scalar(scalar) => {
                scalar.meaning == Meaning::Index && scalar.number != Number::U64
            }
            Role::Input(array) => array.is_index,
            // Such as edits, whose positions are checked only when they meet a model.
            Role::Handles(kind) => self.calls().any(|maker| {
                maker
                    .outputs()
                    .any(|own| matches!(&own.role, Role::NewHandle(made) if made == kind))
                    && maker.is_entry()
                    && self.quotes_position(maker)
            }),
            _ => false,
        })
    }

    pub fn group(&self, name: &str) -> &Group {
        self.groups.iter().find(|group| group.name == name).expect("checked when it was read")
    }
}

//! The C header through which Go and R load the library when they are first used.

use super::api::{Api, declaration};
use super::text::{NOTICE, VERSION, prefixed, remedy, soname};

pub fn source(api: &Api) -> String {
    let mut out = format!("/* {NOTICE} */\n");
    out += "#include <dlfcn.h>\n#include <stddef.h>\n#include <stdint.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n\n";
    out += &format!("#define CADLAG_VERSION {VERSION:?}\n#define CADLAG_SONAME {:?}\n", soname());
    out += &format!("#define CADLAG_REMEDY {:?}\n\n", remedy());
    for handle in &api.handles {
        out += &format!("typedef struct cadlag_{0} cadlag_{0};\n", handle.name);
    }
    for record in &api.records {
        let fields = record.fields.iter().map(|own| declaration(&own.c_type, &own.name) + ";");
        out += &format!(
            "\ntypedef struct {{\n{}}} cadlag_{};\n",
            prefixed("    ", fields),
            record.name
        );
    }
    let pointers =
        api.functions.iter().map(|own| own.c_declaration(&format!("(*{})", own.name)) + ";");
    out += &format!("\nstatic struct {{\n{}}} cadlag;\n", prefixed("    ", pointers));
    let symbols =
        api.functions.iter().map(|own| format!("{{\"cadlag_{0}\", &cadlag.{0}}},", own.name));
    out +=
        "\nstatic const struct {\n    const char *name;\n    void *home;\n} cadlag_symbols[] = {\n";
    out + &prefixed("    ", symbols) + "};\n\n" + include_str!("load.c")
}

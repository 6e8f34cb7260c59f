//! The reference of the program, from its own `--help`.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::markdown::anchor;

const PAGE: &str = "docs/cli-reference.md";

const PREAMBLE: &str = "\
<!-- Generated from the program's help by `cargo xtask reference`. DO NOT EDIT. -->
# The program's reference

Results go to standard output or `--out`, and notes and progress to standard error. The options of
`cadlag` itself go with every verb. A group that several verbs take is listed once, at the end.
";

/// A heading of the help, such as `Options`, and the rows of its table.
#[derive(PartialEq)]
struct Group {
    heading: String,
    rows: Vec<(String, String)>,
}

struct Verb {
    /// With the program's name.
    name: String,
    about: String,
    groups: Vec<Group>,
}

impl Verb {
    fn parse(name: String, help: &str) -> Self {
        let (mut about, mut groups) = (String::new(), Vec::<Group>::new());
        for line in help.lines() {
            let (text, indent) = (line.trim(), line.len() - line.trim_start().len());
            match groups.last_mut() {
                _ if let Some(heading) = line.strip_suffix(':').filter(|_| indent == 0) => {
                    groups.push(Group { heading: heading.into(), rows: Vec::new() });
                }
                None if let Some(usage) = line.strip_prefix("Usage: ") => {
                    about += &format!("`{usage}`\n")
                }
                None if indent > 0 => about += &format!("or `{text}`\n"),
                None => about += &format!("{}\n", escaped(line)),
                Some(_) if text.is_empty() => {}
                // An option's own line is indented by at most 6, and those of its text by more.
                Some(group) if indent <= 6 => {
                    let (item, text) = text.split_once("  ").unwrap_or((text, ""));
                    group.rows.push((item.into(), escaped(text.trim())));
                }
                Some(group) => {
                    let (_, own) = group.rows.last_mut().expect("text follows its option");
                    let text = escaped(&Vec::from_iter(text.split_whitespace()).join(" "));
                    *own += &if own.is_empty() { text } else { format!("<br>{text}") };
                }
            }
        }
        Self { name, about, groups }
    }
}

fn escaped(text: &str) -> String {
    text.replace('|', "\\|")
}

/// The verb that `words` name, and all those under it.
fn verbs(shell: &Shell, program: &Path, words: &[&str]) -> Result<Vec<Verb>> {
    let help = cmd!(shell, "{program} {words...} --help").env("COLUMNS", "9999").read()?;
    let mut all = vec![Verb::parse([&["cadlag"], words].concat().join(" "), &help)];
    let commands = all[0].groups.iter_mut().find(|group| group.heading == "Commands");
    let names = commands.map_or(Vec::new(), |group| {
        group.rows.retain(|(name, _)| name != "help");
        group.rows.iter().map(|(name, _)| name.clone()).collect()
    });
    for name in names {
        all.extend(verbs(shell, program, &[words, &[&name]].concat())?);
    }
    Ok(all)
}

fn table(group: &Group) -> String {
    let rows = group.rows.iter().map(|(item, text)| format!("| `{item}` | {text} |\n"));
    format!("\n| {} | |\n|---|---|\n{}", group.heading, String::from_iter(rows))
}

fn page(shell: &Shell, built: &Path) -> Result<String> {
    let mut verbs = verbs(shell, &built.join("cadlag"), &[])?;
    // Every verb repeats the program's own options.
    let (program, under) = verbs.split_first_mut().expect("the program comes first");
    let options = program.groups.iter().filter(|group| group.heading == "Options");
    let global = Vec::from_iter(options.flat_map(|group| &group.rows).map(|(item, _)| item));
    for verb in under {
        verb.groups.iter_mut().for_each(|group| group.rows.retain(|row| !global.contains(&&row.0)));
        verb.groups.retain(|group| !group.rows.is_empty());
    }
    let is_shared = |group: &Group| {
        !["Arguments", "Options"].contains(&&*group.heading)
            && verbs.iter().filter(|verb| verb.groups.contains(group)).count() > 1
    };
    let (mut text, mut shared) = (PREAMBLE.to_owned(), Vec::new());
    for verb in &verbs {
        text += &format!("\n## `{}`\n\n{}\n", verb.name, verb.about.trim_end());
        let mut links = Vec::new();
        for group in &verb.groups {
            if !is_shared(group) {
                text += &table(group);
                continue;
            }
            links.push(format!("[{}](#{})", group.heading, anchor(&group.heading)));
            if !shared.contains(&group) {
                shared.push(group);
            }
        }
        if !links.is_empty() {
            text += &format!("\nIt also takes the options under {}.\n", links.join(", "));
        }
    }
    let shared = shared.iter().map(|group| format!("\n## {}\n{}", group.heading, table(group)));
    Ok(text + &String::from_iter(shared))
}

pub fn write(shell: &Shell, built: &Path) -> Result<()> {
    Ok(shell.write_file(PAGE, page(shell, built)?)?)
}

pub fn check(shell: &Shell, built: &Path) -> Result<()> {
    let is_fresh = shell.read_file(PAGE)? == page(shell, built)?;
    ensure!(is_fresh, "{PAGE} is stale: run `cargo xtask reference`");
    Ok(())
}

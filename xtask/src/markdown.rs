//! What a Markdown page holds for the tests: its fenced blocks, its links and its headings.

use std::path::Path;

use anyhow::{Result, bail};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use xshell::Shell;

/// What the words after a block's language ask for.
#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Run,
    /// `file=NAME`: it is saved for a later block.
    File(String),
    /// `step=NAME`: the installation test runs it.
    Step(String),
    /// `skip: REASON`.
    Skip(String),
}

pub struct Block {
    /// `page:line`.
    pub place: String,
    pub language: String,
    pub purpose: Purpose,
    pub text: String,
    /// What it prints, from a `text` or `csv` block after it.
    pub output: Option<String>,
}

#[derive(Default)]
pub struct Page {
    pub blocks: Vec<Block>,
    pub links: Vec<String>,
    pub anchors: Vec<String>,
}

impl Page {
    pub fn read(shell: &Shell, path: &Path) -> Result<Self> {
        Self::parse(&path.display().to_string(), &shell.read_file(path)?)
    }

    pub fn parse(name: &str, source: &str) -> Result<Self> {
        let (mut page, mut info, mut text) = (Self::default(), String::new(), String::new());
        for (event, range) in Parser::new_ext(source, Options::ENABLE_TABLES).into_offset_iter() {
            match event {
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::Start(Tag::CodeBlock(kind)) => {
                    text.clear();
                    info = match kind {
                        CodeBlockKind::Fenced(info) => info.into_string(),
                        CodeBlockKind::Indented => String::new(),
                    };
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Text(part) | Event::Code(part) => text += &part,
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&text)),
                Event::End(TagEnd::CodeBlock) => {
                    let line = 1 + source[..range.start].matches('\n').count();
                    page.add(format!("{name}:{line}"), &info, text.clone())?;
                }
                _ => {}
            }
        }
        Ok(page)
    }

    fn add(&mut self, place: String, info: &str, text: String) -> Result<()> {
        let (language, note) = info.split_once(' ').unwrap_or((info, ""));
        let purpose = match note.split_once(['=', ':']) {
            None if note.is_empty() => Purpose::Run,
            Some(("file", name)) => Purpose::File(name.into()),
            Some(("step", name)) => Purpose::Step(name.into()),
            Some(("skip", reason)) if !reason.is_empty() => Purpose::Skip(reason.trim().into()),
            _ => bail!("{place}: `{note}` is none of file=NAME, step=NAME and skip: REASON"),
        };
        if purpose != Purpose::Run || !["text", "csv"].contains(&language) {
            self.blocks.push(Block {
                place,
                language: language.into(),
                purpose,
                text,
                output: None,
            });
            return Ok(());
        }
        match self.blocks.last_mut() {
            Some(Block {
                purpose: Purpose::Run | Purpose::Step(_), output: own @ None, ..
            }) => {
                *own = Some(text);
                Ok(())
            }
            _ => bail!("{place}: this output follows no block that is run"),
        }
    }
}

/// The fragment that links to a heading, by GitHub's rule.
pub fn anchor(heading: &str) -> String {
    let is_kept = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
    heading.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect()
}

//! Checks the links between the pages, and from them into the tree.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::Shell;

use crate::markdown::Page;

pub fn check(shell: &Shell, page: &Path) -> Result<()> {
    for link in Page::read(shell, page)?.links.iter().filter(|link| !link.contains("://")) {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = if file.is_empty() { page.into() } else { page.with_file_name(file) };
        let is_there = shell.path_exists(&target)
            && (anchor.is_empty()
                || Page::read(shell, &target)?.anchors.iter().any(|own| own == anchor));
        ensure!(is_there, "{}: the link to {link} leads nowhere", page.display());
    }
    Ok(())
}

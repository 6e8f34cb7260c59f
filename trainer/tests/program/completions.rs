use std::process::Command;

use crate::support::{Folder, succeed};

#[test]
fn bash_completes_verbs_and_options_and_every_shell_has_a_script() {
    let folder = Folder::new();
    folder.write("cadlag.bash", folder.run("completions bash").0);
    let complete = |words: &[&str]| {
        let script = r#"source cadlag.bash; COMP_WORDS=(cadlag "$@"); COMP_CWORD=$#
            _cadlag cadlag "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"; echo "${COMPREPLY[@]}""#;
        let mut bash = Command::new("bash");
        succeed(bash.current_dir(folder.path("")).args(["-c", script, "bash"]).args(words)).0
    };
    assert_eq!(complete(&["sam"]), "sample\n");
    assert_eq!(complete(&["train", "sigtpp", "--hid"]), "--hidden\n");
    for shell in ["zsh", "fish", "powershell", "elvish"] {
        assert!(folder.run(&format!("completions {shell}")).0.contains("window"), "{shell}");
    }
    folder.fails("completions csh", "possible values");
}

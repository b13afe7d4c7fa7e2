//! A scratch directory to run the command in.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

pub const BUNDLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/review/support");
/// Teaches that `brambleworks.net` is the user's own domain, and `heron-w01` a node.
pub const NODE_LINE: &str = "node=\"heron-w01.prod.brambleworks.net\"\n";

pub struct Scratch(tempfile::TempDir);

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn count_entries(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_klogmask"));
        command.current_dir(&self.0).args(args).env("KLOGMASK_KEY", "a key for the review tests");
        for variable in ["HOME", "XDG_CONFIG_HOME", "APPDATA"] {
            command.env(variable, self.path("home"));
        }
        command
    }

    pub fn run(&self, args: &[&str], stdin: &str) -> Ran {
        finish(self.command(args), stdin)
    }

    /// The output of a run that must succeed.
    pub fn ok(&self, args: &[&str], stdin: &str) -> String {
        let ran = self.run(args, stdin);
        assert_eq!(ran.code, 0, "{}", ran.err);
        ran.out
    }

    /// The message of a run that must fail before it writes anything to stdout.
    pub fn refused(&self, args: &[&str], stdin: &str) -> String {
        let ran = self.run(args, stdin);
        assert_eq!((ran.code, ran.out.as_str()), (2, ""), "{}", ran.err);
        ran.err
    }

    #[cfg(unix)]
    pub fn mode(&self, name: &str) -> u32 {
        std::os::unix::fs::MetadataExt::mode(&self.path(name).metadata().unwrap()) & 0o777
    }
}

pub fn finish(command: Command, stdin: &str) -> Ran {
    let output = assert_cmd::Command::from_std(command).write_stdin(stdin).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// Each stretch of `text` between `open` and `close`.
pub fn between<'a>(text: &'a str, open: &str, close: &str) -> Vec<&'a str> {
    text.split(open).skip(1).map(|rest| rest.split_once(close).unwrap().0).collect()
}

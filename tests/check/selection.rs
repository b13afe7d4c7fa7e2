//! Which files are checked.

use crate::support::{BINARY, compress};
use crate::{DIRTY, project};

#[test]
fn directories_honour_gitignore_and_named_files_do_not() {
    let scratch = project();
    scratch
        .write(".gitignore", "*.tmp\n")
        .write("d/a.tmp", DIRTY)
        .write("d/.hidden", DIRTY)
        .write("d/b.log", DIRTY);
    for arguments in ["check", "check d", "check d d/b.log"] {
        assert_eq!(scratch.run(arguments, 1).places(), ["d/.hidden:1:10: ip", "d/b.log:1:10: ip"]);
    }
    scratch.run("check d/a.tmp", 1);
}

#[test]
fn exclude_holds_however_a_file_is_reached() {
    let scratch = project();
    scratch.write(".klogmask.yaml", "exclude: ['vendor/**', golden]\n");
    scratch.write("vendor/a.log", DIRTY).write("d/golden/a.log", DIRTY).write("d/vendor/a.log", DIRTY);
    assert_eq!(scratch.run("check", 1).says("2 excluded").places(), ["d/vendor/a.log:1:10: ip"]);
    scratch.run("check ./vendor/a.log d/golden/a.log", 0).says("no file was checked (2 excluded)");
    scratch.run_in("vendor", "check a.log", 0);
    scratch.run_in("d", "check ../vendor", 0);
    scratch.run_in("d", "check vendor", 1);
}

#[test]
fn a_leading_slash_anchors_an_exclusion_as_in_gitignore() {
    let scratch = project();
    scratch.write(".klogmask.yaml", "exclude: [/vendor, ./b.log]\n");
    scratch.write("vendor/a.log", DIRTY).write("b.log", DIRTY).write("d/vendor/b.log", DIRTY);
    assert_eq!(scratch.run("check", 1).places(), ["d/vendor/b.log:1:10: ip"]);
}

#[test]
fn a_run_that_saw_only_binaries_says_so_even_when_quiet() {
    let scratch = project();
    scratch.write("core", BINARY).write("core.gz", compress("gz", BINARY));
    scratch.run("check", 0).says("no file was checked (2 binary files skipped)");
    scratch.run("check -q", 0).says("no file was checked");
}

#[test]
fn only_the_name_below_the_project_is_searched() {
    let scratch = project();
    scratch.write("10.20.30.40/.git/HEAD", "").write("10.20.30.40/a.log", "fine\n");
    assert!(scratch.run("check", 1).says("rename").text().ends_with(" in the file name\n"));
    let mut from_inside = scratch.command("check");
    from_inside.current_dir(scratch.path("10.20.30.40")).arg(scratch.path("10.20.30.40/a.log"));
    assert!(from_inside.output().unwrap().status.success());
}

use crate::support::{NODE_LINE, Scratch, between};

const LEFT: &str = "\
invoice for BrambleWorks sent from brambleworks-billing
label tollhouse-pay.io/tier set
at com.pennywhistle.billing.Invoice.total
voucher=Zk3vQ9xT1mLp8sWcR7tY2nBv
synced with db7.rack.quarrylan today
node=\"worker\" and the worker is busy
";

fn page_of(scratch: &Scratch, log: &str) -> String {
    scratch.ok(&["--review", "page.html"], log);
    scratch.read("page.html")
}

#[test]
fn each_sign_is_ranked_and_its_flag_removes_it() {
    let (scratch, log) = (Scratch::new(), [NODE_LINE, LEFT].concat());
    let page = page_of(&scratch, &log);
    let flags = between(&page, "<code>--hide ", "</code>");
    let expected = [
        "brambleworks",
        "domain=tollhouse-pay.io",
        "pennywhistle",
        "credential=Zk3vQ9xT1mLp8sWcR7tY2nBv",
        "domain=rack.quarrylan",
        "host=worker",
    ];
    assert_eq!(flags, expected);
    let args: Vec<&str> =
        flags.iter().flat_map(|flag| ["--hide", flag]).chain(["--fail-on-suspects"]).collect();
    let cleaned = scratch.ok(&args, &log).to_lowercase();
    for word in ["bramble", "tollhouse", "pennywhistle", "zk3v", "quarry", "worker"] {
        assert!(!cleaned.contains(word), "{word} in {cleaned}");
    }
}

#[test]
fn the_yaml_of_each_suspect_removes_it_too() {
    let (scratch, log) = (Scratch::new(), [NODE_LINE, LEFT, "saw qT7zR2wL9pK4vN6mXc3BhG8d today\n"].concat());
    let page = page_of(&scratch, &log);
    let mut args = vec!["--fail-on-suspects".to_owned()];
    for (index, yaml) in between(&page, "<pre>", "</pre>").into_iter().enumerate() {
        scratch.write(&format!("{index}.yaml"), yaml);
        args.push(format!("--rules={index}.yaml"));
    }
    assert_eq!(args.len(), 8);
    scratch.ok(&args.iter().map(String::as_str).collect::<Vec<_>>(), &log);
}

#[test]
fn random_strings_after_one_key_are_one_suspect() {
    let log: String = (10..60).map(|n| format!("voucher=Zk3vQ9xT1mLp8sWcR7tY{n}\n")).collect();
    let page = page_of(&Scratch::new(), &log);
    assert_eq!(between(&page, "\"why\">", "<"), ["more than 5 random strings after voucher · 50 places"]);
}

#[test]
fn what_every_cluster_writes_is_no_suspect() {
    let log = format!(
        "{NODE_LINE}pod=shop/web-5d9c7b6f4d-x7k2p uid=3f0c9a52-7d41-4b8e-9c16-52e07ab1d934 app.kubernetes.io/name=web\n\
         sha256:{} metadata.name spec.template.spec main.go run.sh getAppsV1APIResources v1.28.3\n\
         cert-manager.io/v1 example.com/team net.ipv4.ip_forward TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256\n",
        "9b1f0c7e5a3d4c2b".repeat(4)
    );
    let scratch = Scratch::new();
    let cleaned = scratch.ok(&["--fail-on-suspects"], &log);
    scratch.ok(&["--fail-on-suspects"], &cleaned);
}

#[test]
fn a_pipeline_gets_a_count_and_an_exit_code_but_no_value() {
    let (scratch, log) = (Scratch::new(), [NODE_LINE, LEFT].concat());
    for (args, code) in [(&[][..], 0), (&["--fail-on-suspects"], 1), (&["-q", "-f", "--fail-on-suspects"], 1)]
    {
        let ran = scratch.run(args, &log);
        assert_eq!((ran.code, ran.out.lines().count()), (code, 7));
        assert!(
            ran.err.contains("suspects left in the output: 6") && !ran.err.contains("bramble"),
            "{}",
            ran.err
        );
    }
    assert_eq!(scratch.run(&["-q"], &log).err, "");
}

#[test]
fn keeping_a_suspect_accepts_it() {
    let (scratch, log) = (Scratch::new(), "label pay.tollhouse.io/tier set\n");
    assert_eq!(scratch.run(&["--fail-on-suspects"], log).code, 1);
    assert_eq!(scratch.ok(&["--fail-on-suspects", "--keep", "tollhouse.io"], log), log);
}

#[test]
fn a_directory_name_counts_once_however_many_files_it_holds() {
    let scratch = Scratch::new();
    scratch.write("in/brambleworks-shop/a.log", NODE_LINE).write("in/brambleworks-shop/b.log", "quiet\n");
    scratch.ok(&["in", "--review", "page.html"], "");
    assert_eq!(between(&scratch.read("page.html"), "\"why\">", "<"), ["word from your domain · 1 place"]);
}

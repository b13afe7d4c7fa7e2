use std::net::{Ipv4Addr, Ipv6Addr};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{APISERVER, MASKER, OTHER_MASKER, clean};

/// Records whose meaning reaches over several lines. `#` becomes a number.
const BLOCKS: [&str; 9] = [
    "time=\"2026-03-14T09:00:#.5Z\" msg=\"dial 10.7.0.1 for \\\"avocet-10\\\"\"\n",
    "---\napiVersion: v1\ndata:\n  pin: cGx1bS1vYm9l\nkind: Secret\nmetadata:\n  name: vault-#\n",
    "2026-03-14T09:00:00Z stderr P peer 10.7.\n2026-03-14T09:00:00Z stdout F {\"a\":1}\n2026-03-14T09:00:00Z stderr F #.9 down\n",
    "{\"log\":\"node=\\\"avo\",\"stream\":\"stdout\",\"time\":\"t\"}\n{\"log\":\"cet-#\\\"\\n\",\"stream\":\"stdout\",\"time\":\"t\"}\n",
    "I0314 09:00:00.000001 1 a.go:1] \"Body\" body=<\n\t-----BEGIN KEY-----\n\tqT7zR2wL9pK4vN6mZk3vQ9x#\n\t-----END KEY-----\n >\n",
    "NAME      STATUS  ROLES  VERSION\nstint-#  Ready   none   v1\n\n",
    "Mar 14 09:00:00 dunlin-# kubelet[8]: I0314 09:00:00.000001 8 a.go:1] mounted vault-# for stint-#\n",
    "I0314 09:00:00.000001 1 a.go:1] avocet-# has fd00:#::7/64 and 81.#.0.0/16\r\n",
    "{\"objectRef\":{\"name\":\"vault-#\",\"resource\":\"secrets\"},\"auditID\":\"job-#\"}\n",
];

fn logs() -> impl Strategy<Value = String> {
    let block = (prop::sample::select(&BLOCKS[..]), 10..14u8)
        .prop_map(|(block, number)| block.replace('#', &number.to_string()));
    let line = prop::sample::select(APISERVER.split_inclusive('\n').map(str::to_owned).collect::<Vec<_>>());
    prop::collection::vec(prop_oneof![1 => block, 4 => line], 0..250).prop_map(|records| records.concat())
}

fn harmless_lines() -> impl Strategy<Value = String> {
    let words = [
        "starting",
        "v1.31.2",
        "127.0.0.1:80",
        "[::1]",
        "main.go:12",
        "k8s.io/api",
        "03:04:05.678",
        "a=\"b\"",
        "100%",
        "\\n",
        "é",
        "0f0e0d0c-1111-4222-8333-444455556666",
        "sha256:9f3a6c1e9f3a6c1e",
        "{\"n\":1}",
        "spec.name",
        "\t",
        "\r\n",
        "\x1b[0m",
        "\0",
    ];
    prop::collection::vec(prop::sample::select(words.to_vec()), 0..60).prop_map(|words| words.join(" "))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn jobs_and_chunk_size_do_not_change_a_byte(log in logs(), jobs in 1..5usize, size in 1..3000usize) {
        let cut = MASKER.clone().jobs(jobs).chunk_size(size).clean(log.as_bytes()).unwrap();
        prop_assert_eq!(String::from_utf8(cut).unwrap(), clean(&log));
    }

    #[test]
    fn cleaning_again_under_another_key_changes_nothing(log in logs()) {
        let once = clean(&log);
        prop_assert_eq!(once.lines().count(), log.lines().count());
        prop_assert_eq!(String::from_utf8(OTHER_MASKER.clean(once.as_bytes()).unwrap()).unwrap(), once);
    }

    #[test]
    fn a_record_comes_out_the_same_each_time(log in logs(), size in 1..30_000usize) {
        let log = format!("---\n{log}");
        let thrice = MASKER.clone().chunk_size(size).clean(log.repeat(3).as_bytes()).unwrap();
        prop_assert_eq!(String::from_utf8(thrice).unwrap(), clean(&log).repeat(3));
    }

    #[test]
    fn harmless_text_is_unchanged(text in harmless_lines()) {
        prop_assert_eq!(clean(&text), text);
    }

    #[test]
    fn ipv4_addresses_share_as_many_bits_as_before(
        (block, len) in prop::sample::select(vec![(0x0a00_0000u32, 8), (0xac10_0000, 12), (0xc0a8_0000, 16), (0x6440_0000, 10), (0x5104_0000, 16)]),
        host: u32, change: u32, shift in 0..16u32,
    ) {
        let first = block | host >> len;
        let pair = [first, first ^ change >> len >> shift];
        let masked = pair.map(|bits| clean(&Ipv4Addr::from_bits(bits).to_string()).parse::<Ipv4Addr>().unwrap().to_bits());
        prop_assert!(masked[0] >> 24 >= 240);
        prop_assert_eq!((masked[0] ^ masked[1]).leading_zeros(), (pair[0] ^ pair[1]).leading_zeros());
        let ends = [first & !255, first | 255].map(|bits| clean(&Ipv4Addr::from_bits(bits).to_string()));
        prop_assert!(ends[0].ends_with(".0") && ends[1].ends_with(".255"));
    }

    #[test]
    fn an_ipv6_network_keeps_its_members(top in prop::sample::select(vec![0xfd12u128, 0x2a01]), rest: u128, len in 48..128u32) {
        let member = top << 112 | rest >> 16;
        let network = |bits: u128| Ipv6Addr::from_bits(bits >> (128 - len) << (128 - len));
        let masked: Ipv6Addr = clean(&Ipv6Addr::from_bits(member).to_string()).parse().unwrap();
        prop_assert_ne!(masked.to_bits(), member);
        prop_assert_eq!(clean(&format!("{}/{len}", network(member))), format!("{}/{len}", network(masked.to_bits())));
    }
}

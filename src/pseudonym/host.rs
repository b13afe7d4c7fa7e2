//! Host names, hashed label by label so that short names, siblings and wildcards line up.

use super::{Key, address, recognise, spelling};

const LONGEST_NAME: usize = 253;
/// `host-H` and a dot.
const HASHED_LABEL_LEN: usize = 16;
const LONGEST_ADDRESS_LABEL: usize = 43;

/// Last labels that stay, besides any of two letters.
const STOCK_TOP_LABELS: [&str; 24] = [
    "com",
    "net",
    "org",
    "edu",
    "gov",
    "mil",
    "int",
    "biz",
    "info",
    "dev",
    "app",
    "cloud",
    "tech",
    "xyz",
    "arpa",
    "internal",
    "local",
    "localdomain",
    "lan",
    "corp",
    "home",
    "intra",
    "intranet",
    "private",
];
/// Labels that stay before a top label of two letters, as in `co.uk`.
const STOCK_SECOND_LABELS: [&str; 9] = ["co", "com", "net", "org", "ac", "edu", "gov", "ne", "or"];
/// Longer endings that stay, longest first. `*` is an AWS region.
const STOCK_ENDINGS: [&[&str]; 12] = [
    &["*", "compute", "amazonaws", "com"],
    &["*", "elb", "amazonaws", "com"],
    &["elb", "*", "amazonaws", "com"],
    &["*", "compute", "internal"],
    &["compute-1", "amazonaws", "com"],
    &["*", "amazonaws", "com"],
    &["amazonaws", "com"],
    &["ec2", "internal"],
    &["cluster", "local"],
    &["home", "arpa"],
    &["nip", "io"],
    &["sslip", "io"],
];
/// What may stand before an address in a label that "only spells an address".
pub(crate) const ADDRESS_PREFIXES: [&str; 3] = ["ip-", "ec2-", ""];

/// What becomes of one label.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Stays,
    Address,
    Hashed(&'static str),
}

/// The pseudonym of `name`, which is in lower case.
pub(crate) fn mask(key: &Key, name: &[u8]) -> String {
    let name = String::from_utf8_lossy(name);
    let mut labels = roles(&name);
    let cost = |&(label, role): &(&str, Role)| match role {
        Role::Stays => label.len() + 1,
        Role::Address => LONGEST_ADDRESS_LABEL + 1,
        Role::Hashed(_) => HASHED_LABEL_LEN,
    };
    let mut total: usize = labels.iter().map(cost).sum();
    let mut folded = 0;
    while total > LONGEST_NAME + 1 && folded + 1 < labels.len() {
        let (first, second) = (labels[folded], labels[folded + 1]);
        folded += 1;
        labels[folded] = (&name[..first.0.len() + 1 + second.0.len()], Role::Hashed("host"));
        total = total + HASHED_LABEL_LEN - cost(&first) - cost(&second);
    }
    let write = |&(label, role): &(&str, Role)| match (role, spelled_address(label)) {
        (Role::Hashed(tag), _) => key.tagged(tag, label.as_bytes()),
        (Role::Address, Some((prefix, spelled))) => {
            format!("{prefix}{}", spelled.write(address::mask(key, spelled.address, None)))
        }
        _ => label.to_owned(),
    };
    labels[folded..].iter().map(write).collect::<Vec<_>>().join(".")
}

/// Whether masking would leave `name`, which is in lower case, as it is.
pub(crate) fn is_masked(name: &[u8]) -> bool {
    roles(&String::from_utf8_lossy(name)).iter().all(|&(_, role)| role == Role::Stays)
}

/// How many of the last `labels` are a stock suffix.
pub(crate) fn stock_suffix_len(labels: &[&str]) -> usize {
    let fits = |ending: &&&[&str]| {
        let mut pairs = ending.iter().rev().zip(labels.iter().rev());
        ending.len() <= labels.len()
            && pairs.all(|(&want, &label)| want == label || want == "*" && is_region(label))
    };
    let is_country = |label: &str| label.len() == 2 && label.bytes().all(|byte| byte.is_ascii_lowercase());
    match (STOCK_ENDINGS.iter().find(fits), labels) {
        (Some(ending), _) => ending.len(),
        (_, [_, .., second, top]) if is_country(top) && STOCK_SECOND_LABELS.contains(second) => 2,
        (_, [_, .., top]) if is_country(top) || STOCK_TOP_LABELS.contains(top) => 1,
        _ => 0,
    }
}

/// Such as `eu-west-1` or `us-gov-east-1`.
pub(crate) fn is_region(label: &str) -> bool {
    let parts: Vec<&str> = label.split('-').collect();
    let is_direction = |part: &str| {
        ["north", "south", "east", "west", "central"].iter().any(|start| part.starts_with(start))
    };
    matches!(parts[..], [area, direction, number] | [area, "gov", direction, number]
        if area.len() == 2 && is_direction(direction) && direction.len() <= 9 && matches!(number.as_bytes(), [b'1'..=b'9']))
}

fn spelled_address(label: &str) -> Option<(&'static str, spelling::Spelled<'_>)> {
    ADDRESS_PREFIXES
        .into_iter()
        .find_map(|prefix| Some((prefix, spelling::parse(label.strip_prefix(prefix)?.as_bytes())?)))
}

fn roles(name: &str) -> Vec<(&str, Role)> {
    let labels = split_labels(name);
    let stock_from = labels.len() - stock_suffix_len(&labels);
    let marker = service_marker(&labels);
    let is_api_service = |marker: usize| labels[..marker] == ["kubernetes", "default"];
    let role = |index: usize, label: &str| match (spelled_address(label), marker) {
        _ if index >= stock_from
            || matches!(label, "" | "*")
            || recognise::holds_tagged(label.as_bytes(), &[]) =>
        {
            Role::Stays
        }
        (Some((_, spelled)), _) if address::stays(spelled.address, None) => Role::Stays,
        (Some(_), _) => Role::Address,
        (_, Some(marker)) if index == marker || index < marker && is_api_service(marker) => Role::Stays,
        (_, Some(marker)) if index + 1 == marker => Role::Hashed("ns"),
        (_, Some(marker)) if index < marker => Role::Hashed("name"),
        _ => Role::Hashed("host"),
    };
    labels.iter().enumerate().map(|(index, &label)| (label, role(index, label))).collect()
}

/// Splits at dots, except those of a dotted address, as in `app.10.9.8.7.nip.io`.
fn split_labels(name: &str) -> Vec<&str> {
    let mut labels = Vec::new();
    let mut rest = name;
    loop {
        let end_of = |dots: usize| rest.match_indices('.').nth(dots).map_or(rest.len(), |(index, _)| index);
        let is_address = rest.starts_with(|first: char| first.is_ascii_digit())
            && rest[..end_of(3)].parse::<std::net::Ipv4Addr>().is_ok();
        let end = end_of(if is_address { 3 } else { 0 });
        labels.push(&rest[..end]);
        match rest.get(end + 1..) {
            Some(next) => rest = next,
            None => return labels,
        }
    }
}

/// Where the `svc` or `pod` of a cluster DNS name stands.
pub(crate) fn service_marker(labels: &[&str]) -> Option<usize> {
    (1..labels.len()).find(|&index| {
        let zone = &labels[index + 1..];
        match labels[index] {
            "svc" => index >= 2 || zone.is_empty() || zone == ["cluster", "local"],
            "pod" => zone == ["cluster", "local"],
            _ => false,
        }
    })
}

//! How a file is packed, and which packing a file name asks for.

use super::codec::Codec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Container {
    Directory,
    Tar,
    Zip,
}

/// A container, or none for a single file, inside some compressions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Packing {
    pub container: Option<Container>,
    /// Outermost first.
    pub codecs: Vec<Codec>,
}

const EXTENSIONS: &[(&str, Option<Container>, Option<Codec>)] = &[
    (".tar", Some(Container::Tar), None),
    (".zip", Some(Container::Zip), None),
    (".tgz", Some(Container::Tar), Some(Codec::Gzip)),
    (".tzst", Some(Container::Tar), Some(Codec::Zstd)),
    (".txz", Some(Container::Tar), Some(Codec::Xz)),
    (".tbz2", Some(Container::Tar), Some(Codec::Bzip2)),
    (".tbz", Some(Container::Tar), Some(Codec::Bzip2)),
    (".gz", None, Some(Codec::Gzip)),
    (".zst", None, Some(Codec::Zstd)),
    (".xz", None, Some(Codec::Xz)),
    (".bz2", None, Some(Codec::Bzip2)),
];

impl Packing {
    pub const DIRECTORY: Self = Self { container: Some(Container::Directory), codecs: Vec::new() };

    /// The packing that the extensions of `name` stand for, and the name without them.
    pub fn named_by(name: &[u8]) -> (Self, &[u8]) {
        let (mut packing, mut stem) = (Self::default(), name);
        while packing.container.is_none() {
            let lower = stem.to_ascii_lowercase();
            let found = EXTENSIONS.iter().find(|(extension, ..)| lower.ends_with(extension.as_bytes()));
            let Some(&(extension, container, codec)) = found else { break };
            packing.container = container;
            packing.codecs.extend(codec);
            stem = &stem[..stem.len() - extension.len()];
        }
        (packing, stem)
    }

    pub fn is_directory(&self) -> bool {
        self.container == Some(Container::Directory)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extensions_name_a_packing() {
        let tar_gz = Packing { container: Some(Container::Tar), codecs: vec![Codec::Gzip] };
        assert_eq!(Packing::named_by(b"a.1.tar.gz"), (tar_gz.clone(), &b"a.1"[..]));
        assert_eq!(Packing::named_by(b"a.zip.TGZ"), (tar_gz, &b"a.zip"[..]));
        assert_eq!(Packing::named_by(b"0.log.xz").0, Packing { container: None, codecs: vec![Codec::Xz] });
        assert_eq!(Packing::named_by(b"0.log"), (Packing::default(), &b"0.log"[..]));
    }
}

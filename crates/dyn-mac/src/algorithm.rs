//! The names and sizes of the algorithms. A program that only handles these links no kernel.

use crate::table::with_algorithms;

impl Algorithm {
    /// The name as it is printed and stored. It will not change.
    pub const fn name(self) -> &'static str {
        self.row().name
    }

    /// The algorithm with exactly this stored name.
    pub(crate) fn find(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|algorithm| algorithm.name() == name)
    }

    /// The length of a key in bytes. `hmac-sha256` derives keys of this length, and takes any other too.
    pub const fn key_len(self) -> usize {
        self.row().lengths[0]
    }

    /// The length of a nonce in bytes. Zero if the algorithm takes none.
    pub const fn nonce_len(self) -> usize {
        self.row().lengths[1]
    }

    /// The length of a tag in bytes.
    pub const fn tag_len(self) -> usize {
        self.row().lengths[2]
    }
}

struct Row {
    name: &'static str,
    lengths: [usize; 3],
}

macro_rules! algorithms {
    ($($feature:literal { $($variant:ident = $name:literal, $lengths:expr, $new:path $(, $lanes:literal)?;)+ })+) => {
        /// A MAC that can be chosen by name. The [crate's front page](crate#names) lists the names.
        ///
        /// ```
        /// use dyn_mac::Algorithm;
        ///
        /// let algorithm: Algorithm = " SMAC-3/4 ".parse()?;
        /// assert_eq!(algorithm, Algorithm::Smac34);
        /// assert_eq!(algorithm.to_string(), "smac-3/4");
        ///
        /// let key = algorithm.new_key(&vec![7; algorithm.key_len()])?;
        /// assert_eq!(key.tag_len(), 20);
        /// # Ok::<(), dyn_mac::Error>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Algorithm {
            $($(
                #[cfg(feature = $feature)]
                #[doc = concat!("The algorithm named `", $name, "`.")]
                $variant,
            )+)+
        }

        /// Each feature and its names, whether or not it is on.
        pub(crate) const FAMILIES: &[(&str, &[&str])] = &[$(($feature, &[$($name),+])),+];

        impl Algorithm {
            /// Every algorithm whose feature is on.
            pub const ALL: &[Self] = &[$($(#[cfg(feature = $feature)] Self::$variant,)+)+];

            const fn row(self) -> Row {
                match self {$($(
                    #[cfg(feature = $feature)]
                    Self::$variant => Row { name: $name, lengths: $lengths },
                )+)+}
            }
        }
    };
}

with_algorithms!(algorithms);

//! Enums whose variants have a name in text, such as `extended` for an encoding.
//!
//! The `named!` macro takes each name once and generates both the parsing and the printing. A
//! choice is therefore spelt the same on the command line, in JSON and in `str::parse`.

/// A word that is not the name of any choice.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{found:?} is not one of {expected}")]
pub struct UnknownName {
    pub(crate) found: String,
    pub(crate) expected: String,
}

/// Defines an enum from variants written `Variant = "name"`, with `ALL`, `name`, `Display`,
/// `FromStr` and `Serialize`.
macro_rules! named {
    (
        $(#[$meta:meta])*
        pub enum $type:ident {
            $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
        pub enum $type { $($(#[$variant_meta])* #[serde(rename = $name)] $variant,)* }

        impl $type {
            /// Every choice, in the order of its definition.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name on the command line and in JSON.
            #[inline]
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::named::UnknownName;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                // Names are compared as they are typed on a command line, such as `naked-pair`.
                let typed = |name: &str| name.to_ascii_lowercase().replace(' ', "-");
                let is_named = |choice: &Self| typed(choice.name()) == typed(word);
                Self::ALL.iter().copied().find(is_named).ok_or_else(|| Self::Err {
                    found: word.to_owned(),
                    expected: [$($name),*].map(typed).join(", "),
                })
            }
        }
    };
}
pub(crate) use named;

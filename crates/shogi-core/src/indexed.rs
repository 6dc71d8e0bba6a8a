//! Enums that index arrays. The compiler knows their range, so no bounds check is left.

/// Declares a `repr(u8)` enum with `COUNT`, `ALL`, `index` and `from_index`, and lets it index any
/// array of length `COUNT`.
macro_rules! indexed_enum {
    ($(#[$meta:meta])* $name:ident { $($(#[$variant_meta:meta])* $variant:ident),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum $name {
            $($(#[$variant_meta])* $variant),+
        }

        impl $name {
            /// The number of values.
            pub const COUNT: usize = [$(Self::$variant),+].len();

            /// Every value, in index order.
            pub const ALL: [Self; Self::COUNT] = [$(Self::$variant),+];

            /// This value's place in [`Self::ALL`].
            #[inline(always)]
            pub const fn index(self) -> usize {
                self as usize
            }

            /// The value at `index` in [`Self::ALL`].
            // A `match` compiles to one comparison, where `ALL[index]` would also load from memory.
            #[inline]
            #[allow(non_upper_case_globals)]
            pub const fn from_index(index: usize) -> Option<Self> {
                $(const $variant: usize = $name::$variant as usize;)+
                match index {
                    $($variant => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }

        impl<T> std::ops::Index<$name> for [T; $name::COUNT] {
            type Output = T;

            #[inline(always)]
            fn index(&self, at: $name) -> &T {
                &self[at as usize]
            }
        }

        impl<T> std::ops::IndexMut<$name> for [T; $name::COUNT] {
            #[inline(always)]
            fn index_mut(&mut self, at: $name) -> &mut T {
                &mut self[at as usize]
            }
        }
    };
}

/// Builds `[body; length]` in a constant, where closures cannot be called.
macro_rules! table {
    ($empty:expr; $length:expr, |$index:ident| $body:expr) => {{
        let mut table = [$empty; $length];
        let mut $index = 0;
        while $index < $length {
            table[$index] = $body;
            $index += 1;
        }
        table
    }};
}

//! Assertions on types and functions, which pass by compiling.

macro_rules! implement {
    ([$($bounds:tt)+] $($type:ty),+) => {
        const _: () = {
            const fn has<T: $($bounds)+>() {}
            $(has::<$type>();)+
        };
    };
}

macro_rules! signatures {
    ($($function:expr => $signature:ty;)+) => { $(const _: $signature = $function;)+ };
}

//! The operations of `vctx-page`.

//! Learning with the model that a host lends.

//! The cube, its goals and its notation, against published counts and the plain sticker model.

mod algebra;
mod counts;
mod fit;
mod goals;
mod kernels;
mod model;
mod notation;

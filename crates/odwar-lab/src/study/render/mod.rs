//! The output formats. Text, Markdown and HTML are all generated from one [`document`].

mod csv;
mod document;
mod findings;
mod grids;
mod html;
mod json;
mod plot;
mod search;
mod sections;
mod text;

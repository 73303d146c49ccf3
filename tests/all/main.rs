//! The tests that use the public interface, in one binary so that they link once.

mod agents;
mod changing;
mod engines;
mod fields;
mod formats;
mod frames;
mod goals;
mod graph_cases;
mod graph_properties;
mod grid_cases;
mod grid_properties;
mod hierarchy;
mod jumps;
mod lattice_cases;
mod lattice_model;
mod lattices;
mod limits;
mod lines;
mod nets;
mod oracle;
mod own_types;
#[cfg(feature = "petgraph")]
mod petgraph;
mod prepared;
mod proportion;
mod queries;
mod random;
mod real_data;
mod replanning;
mod resources;
mod roads;
#[cfg(feature = "ros")]
mod ros;
mod rules;
mod several;
mod smoothing;
mod steering;
#[cfg(feature = "serde")]
mod stored;
mod turning;
mod variants;
mod wrong_answers;

"""The figures that a `figure` fence can name."""

import figure_charts
import figure_planes
import figure_sketches

# Each figure is a row of panels. words.yaml has an entry under each panel's function name.
FIGURES = {
    "ring": [figure_planes.ring_with_line, figure_planes.ring_with_circle],
    "growth": [figure_charts.growth, figure_charts.growth_on_log_scales],
    "pixels": [figure_sketches.car, figure_sketches.car_as_numbers],
    "neuron": [figure_sketches.neuron, figure_sketches.logistic_unit],
    "sigmoid": [figure_charts.sigmoid],
    "corners": [figure_planes.and_corners, figure_planes.or_corners, figure_planes.xor_corners],
    "redescribed": [figure_planes.xnor_by_inputs, figure_planes.xnor_by_hidden_units],
}

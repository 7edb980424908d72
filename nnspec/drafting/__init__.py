"""`nnspec new`: a first spec for a model file. It judges nothing, but tries specs out."""

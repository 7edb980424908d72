"""The key `model`: ONNX files, Keras files and state_dicts, to a network."""

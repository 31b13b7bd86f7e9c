"""The language model, which runs on ONNX Runtime."""

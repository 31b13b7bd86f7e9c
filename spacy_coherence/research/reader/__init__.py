"""Training the reader. This needs torch, and a C++ compiler for `torch.compile`."""

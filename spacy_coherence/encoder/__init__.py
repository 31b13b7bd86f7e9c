"""The transformer behind `de_trf`. Nothing here imports torch until an encoder is built."""

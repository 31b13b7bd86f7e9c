"""The record that is stored on a Doc, and its typed views."""

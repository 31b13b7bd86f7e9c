"""From a Doc to plain sentences: tidying, segmentation and word vectors."""

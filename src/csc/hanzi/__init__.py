"""Facts about characters: readings, shapes, images and words."""

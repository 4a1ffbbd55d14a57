"""A cloud of soft grains that attract each other and collide."""

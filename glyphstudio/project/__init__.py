"""A recipe of parameters, the stages that it passes through, and the file that holds both."""

"""marshmallow schemas: they check input, and describe output for the spec."""

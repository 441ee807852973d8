"""From a bare list to an annotated draft that keeps what the user wrote."""

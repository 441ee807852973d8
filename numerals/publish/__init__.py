"""The CLDF build, and the files that go with a release."""

"""The key `ranges`: claims about every input in a box, proved or refuted."""

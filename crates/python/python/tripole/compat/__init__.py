"""Stand-ins for other packages, so that their users change one import."""

"""A service is one thing that the secretary does or asks. Each change is one undo step."""

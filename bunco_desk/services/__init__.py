"""What the secretary does and asks, one function each. Each change is one undo step."""

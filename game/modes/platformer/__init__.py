"""What the two real-time modes share: the body, its buttons, its search and its hero."""

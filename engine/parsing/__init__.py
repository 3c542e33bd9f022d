"""Reading what people type: plans, and positions from a real table."""

"""What a visitor to the exhibit sees and touches."""

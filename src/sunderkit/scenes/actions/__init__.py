"""What can be done to a scene. An action works out a change, and the store records it."""

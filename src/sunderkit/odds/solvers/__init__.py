"""The numerical work behind the odds: from a job in plain numbers to its chance by round."""

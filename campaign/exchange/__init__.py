"""Files and answers that leave the campaign, or come back into it."""

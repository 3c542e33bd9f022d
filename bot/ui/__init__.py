"""What features and front ends share: a press comes in, and a Page of plain data goes out."""

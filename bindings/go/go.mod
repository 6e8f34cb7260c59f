module cadlag

go 1.26

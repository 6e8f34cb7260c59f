module timing

go 1.26

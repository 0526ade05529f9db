# Turns lines of profile, target, family and speed into a Markdown table of the best speeds.
# The first profile is the one that the others are compared with.

!($1 in target) { profiles[++columns] = $1; target[$1] = $2 }
!($3 in listed) { families[++rows] = $3; listed[$3] }
$4 > best[$1, $3] { best[$1, $3] = $4 }

END {
    printf "\n| Family | %s, GB/s |", profiles[1]
    for (c = 2; c <= columns; c++) printf " %s |", profiles[c]
    printf "\n|---|"
    for (c = 1; c <= columns; c++) printf "--:|"
    printf "\n| Target | |"
    for (c = 2; c <= columns; c++) printf " %s |", target[profiles[c]]
    for (r = 1; r <= rows; r++) {
        base = best[profiles[1], families[r]]
        printf "\n| %s | %.1f |", families[r], base
        for (c = 2; c <= columns; c++) {
            share = best[profiles[c], families[r]] / base
            mark = share < target[profiles[c]] + 0 ? "**" : ""
            printf " %s%.2g%s |", mark, share, mark
        }
    }
    print "\n\nBold shares miss their target. ChaCha20, and a user's own code, get the profile of the user's crate."
}

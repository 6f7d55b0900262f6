tw_library(tw_baker SOURCES baker.c boxes.c sight.c transfer.c world.c
           LINK tw_support Tilewright::scene m)

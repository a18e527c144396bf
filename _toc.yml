format: jb-book
root: book/index
parts:
  - caption: I. The idea
    numbered: 2
    chapters:
      - file: book/01_first_look
      - file: book/02_covariance
  - caption: II. The derivations
    numbered: 2
    chapters:
      - file: book/03_maximum_variance
      - file: book/04_lagrange
      - file: book/05_reconstruction
      - file: book/06_optimality
      - file: book/07_decorrelation
      - file: book/08_svd
  - caption: III. Practice
    numbered: 2
    chapters:
      - file: book/09_computing
      - file: book/10_least_squares
      - file: book/11_reading_results
      - file: book/12_images
      - file: book/13_pitfalls
      - file: book/14_your_data
  - caption: IV. Relatives
    numbered: 2
    chapters:
      - file: book/15_neural_network
      - file: book/16_probabilistic
      - file: book/17_relatives
  - caption: V. The statistics
    numbered: 2
    chapters:
      - file: book/18_sampling
      - file: book/19_outliers
      - file: book/20_preparing
      - file: book/21_time
      - file: book/22_regression
      - file: book/23_rotation
  - caption: VI. Embeddings
    numbered: 2
    chapters:
      - file: book/24_embeddings
  - caption: Appendices
    chapters:
      - file: book/toolkit
      - file: book/notation
      - file: book/spot_the_error
      - file: book/questions
      - file: book/checking
      - file: book/reference
      - file: book/teaching
      - file: book/glossary
      - file: book/credits
      - file: book/bibliography

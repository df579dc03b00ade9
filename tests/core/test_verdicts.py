"""Claims with their right verdicts. A row is a claim, then its givens, split by two semicolons."""

import pytest

import workings

PROVED = r"""
\frac{\partial Q}{\partial \beta_1}\Big|_{b_0,b_1} = 0 ;; Q(\beta_0,\beta_1)=\sum (y_i-\beta_0-\beta_1x_i)^2
\left.\frac{\partial Q}{\partial \beta_1}\right|_{\hat\beta_0,\hat\beta_1} = 0 ;; Q=\sum \epsilon_i^2
\frac{\partial Q}{\partial a}\Big|_{b_0,b_1} = 0 ;; Q(a,c)=\sum (y_i-a-c x_i)^2
\frac{\partial}{\partial a}\sum (y_i-a-cx_i)^2\bigg\rvert_{a=b_0,c=b_1} = 0
\frac{\partial Q}{\partial c}\Big|_{\hat a,\hat c} = -2\sum x_i(y_i-\hat a-\hat c x_i) ;; Q(a,c)=\sum (y_i-a-c x_i)^2
\sum e_i x_i^2 = 0 ;; x_i (1 - x_i) = 0
\sum x_i^3 y_i = \sum x_i y_i ;; x_i \in \{0,1\}
\sum_{t=1}^n (x_t - \bar{x})^2 = \frac{n(n^2 - 1)}{12} ;; x_t = t
y_i = b_0 + b_1 x_i ;; \sum e_i^2 = 0
e_i = 0 ;; R^2 = 1
\hat y_i = y_i ;; r^2 = 1
b_1^4 = 1 ;; b_1^2 = 1
SSE = 0 ;; S_{xy}^2 = S_{xx} S_{yy}
r^2 SST = SST - SSE ;; r^2 = 1 - SSE/SST
(I - H)(\mathbf{y} - b_1 \mathbf{x}) = \mathbf{e}
e = M\varepsilon
\sum_i \sum_j \frac{x_i}{x_i + y_j} = \sum_j \sum_i \frac{x_i}{x_i + y_j}
\sum_i \sum_j a_{ij} x_i = \sum_j \sum_i a_{ij} x_i
\sum_i \sum_j |x_i - x_j| (x_i - x_j) = 0
\mathrm{Cov}(e_i, e_j) = \sigma^2 (\delta_{ij} - h_{ij})
e_i = \sum_j (\delta_{ij} - h_{ij}) y_j
\delta_{ij} = x_i - x_j ;; \delta_{ij} = x_i - x_j
\mathrm{Cov}(y_i, y_j) = \begin{cases} \sigma^2 & i = j \\ 0 & i \ne j \end{cases}
\mathrm{Cov}(e_i, e_j) = \begin{cases} -\sigma^2 h_{ij}, & \text{if } i \neq j, \\ \sigma^2 (1 - h_{ii}) & \text{otherwise} \end{cases}
\mathrm{Cov}(y_i, y_j) = 0, \quad i \ne j
\sum e_i = 0 \quad \text{(first normal equation)}
\[ \sum e_i = 0 \]
\begin{vmatrix} 2n & 2\sum x_i \\ 2\sum x_i & 2\sum x_i^2 \end{vmatrix} = 4n S_{xx}
\det \begin{pmatrix} n & \sum x_i \\ \sum x_i & \sum x_i^2 \end{pmatrix} > 0
\sum x_i^2 = n \bar x ;; x_i \in \{0, 1\}
\sum D_i \ge 0 ;; D_i = \frac{e_i^2}{2 MSE} \frac{h_{ii}}{(1 - h_{ii})^2}
e_i^2 \le SSE
(\sum |e_i|)^2 \le n \sum e_i^2
\sum w_i \sum \frac{1}{w_i} \ge n^2 ;; w_i > 0
\frac{\sum x_i^2 v_i}{(\sum x_i^2)^2} \ge \frac{1}{\sum x_i^2 / v_i} ;; v_i > 0
\frac{\sigma^2}{\sum x_i^2} \le \frac{\sigma^2}{n^2} \sum \frac{1}{x_i^2}
\log(SST/SSE) \ge 0
-n \log(1 - R^2) \ge n R^2
\log a \le a - 1
e^a \ge 1 + a
\frac{\partial \hat y_i}{\partial y_i} = h_{ii}
\frac{\partial \hat y_i}{\partial y_j} = h_{ij}
\sum_i \frac{\partial \hat y_i}{\partial y_i} = 2
\frac{\partial SSE}{\partial y_i} = 2 e_i
\frac{\partial b_1}{\partial x_i} = \frac{y_i - \bar y - 2 b_1 (x_i - \bar x)}{S_{xx}}
\frac{d}{d x_0} \mathrm{Var}(\hat y_0) = 2\sigma^2 (x_0 - \bar x)/S_{xx}
\frac{d \hat y_0}{d x_0} = b_1
\frac{\partial}{\partial c_j} (\sum c_i^2 - \lambda \sum c_i x_i) = 2 c_j - \lambda x_j
\frac{\partial}{\partial w_j} \sum_i \log w_i = 1/w_j
\frac{\partial}{\partial \hat y_i} \sum_j (y_j - \hat y_j)^2 = -2 (y_i - \hat y_i)
\sum (e_i / (1 - h_{ii}))^2 \ge SSE
|\sum x_i| \le \sum |x_i|
|\bar y| \le \frac{1}{n} \sum |y_i|
|a + b| \le |a| + |b|
\sum w_i e_i^2 \ge \sum e_i^2 ;; w_i \ge 1
\sum_{i=2}^n x_i = n\bar x - x_1
\sum_{i=2}^n (x_i - x_{i-1}) = x_n - x_1
\sum_{i=1}^n i^3 = \left(\frac{n(n+1)}{2}\right)^2
\sum_{i=1}^n \sum_{j=1}^i 1 = n(n+1)/2
\sum_{i<j} (x_i - x_j)^2 = n S_{xx}
\sum_{i \ne j} x_i x_j = (\sum x_i)^2 - \sum x_i^2
\sum_{j \ne i} h_{ij}^2 = h_{ii}(1 - h_{ii})
\sum_j h_{ij} y_j = \hat y_i
x_1 + x_2 + \cdots + x_n = n \bar x
\overline{xy} - \bar x \bar y = S_{xy}/n
\sum xy - \frac{\sum x \sum y}{n} = S_{xy}
\sum \frac{(y_i - b x_i)^2}{x_i} = \sum \frac{y_i^2}{x_i} - 2b\sum y_i + b^2 \sum x_i
\sum w_i (x_i - m) = 0 ;; m = \frac{\sum w_i x_i}{\sum w_i}
\sum k_i x_i = 1 ;; k_i = u_i / S ;; u_i = x_i - \bar x ;; S = \sum u_i^2
\sum y_i - \hat y_i = 0
\bar{\hat y} = \bar y
\bar e = 0
\sum (x_i - w_i/e_i) = \sum x_i - \sum w_i/e_i
\sum_{i=2}^n e_i e_{i-1} = \sum_{i=1}^{n-1} e_i e_{i+1}
\frac{d}{db}\sum |y_i - b| = -\sum \mathrm{sign}(y_i - b)
\sum H_{ii} = 2
\hat y_0 - \bar y = b_1 (x_0 - \bar x)
b_0 = \bar y ;; \bar x = 0
b_1 = r ;; S_{xx} = S_{yy}
b_1 = \sum x_i y_i / n ;; \bar x = 0 ;; \sum x_i^2 = n
\sum x_i e_i = 0 ;; b_1 = \frac{\sum x_i y_i}{\sum x_i^2} ;; \hat y_i = b_1 x_i
S_{xx} = n(n^2 - 1)/12 ;; x_i = i
S_{xx} = n \bar x (1 - \bar x) ;; x_i^2 = x_i
t = \frac{r\sqrt{n-2}}{\sqrt{1-r^2}}
\sqrt{R^2} = |r|
\sqrt{SSR} = |b_1| \sqrt{S_{xx}}
\sqrt{ab} = \sqrt a \sqrt b
\mathrm{sign}(r) = \mathrm{sign}(b_1)
\sqrt{8} = 2\sqrt{2}
\log \prod \frac{1}{\sigma\sqrt{2\pi}} e^{-\epsilon_i^2/(2\sigma^2)} = -\frac n2 \log(2\pi\sigma^2) - \frac{\sum \epsilon_i^2}{2\sigma^2}
\prod (2\pi\sigma^2)^{-1/2} \exp(-\frac{\epsilon_i^2}{2\sigma^2}) = (2\pi\sigma^2)^{-n/2} \exp(-\frac{1}{2\sigma^2}\sum \epsilon_i^2)
(SSE/SST)^{n/2} = (1 + F/(n-2))^{-n/2}
\frac{\partial^2 Q}{\partial b_0 \partial b_1} = 2\sum x_i ;; Q = \sum (y_i - b_0 - b_1 x_i)^2
\frac{\partial^2 Q}{\partial b_1^2} = 2\sum x_i^2 ;; Q(b_0, b_1) = \sum (y_i - \hat y_i)^2
\frac{\partial RSS}{\partial \beta_0} = -2\sum \epsilon_i
\partial \ell / \partial \sigma = -n/\sigma + \sum \epsilon_i^2/\sigma^3 ;; \ell = -n\log\sigma - \sum \epsilon_i^2/(2\sigma^2)
E[MSR] = \sigma^2 + \beta_1^2 S_{xx}
E[s^2] = \sigma^2 ;; s = \sqrt{SSE/(n-2)}
\mathrm{Var}(SSE) = 2(n-2)\sigma^4
\mathrm{Cov}(b_1, SSE) = 0
\sigma^2\{b_0\} = \sigma^2 \sum x_i^2/(n S_{xx})
\sigma\{b_0, b_1\} = -\bar X \sigma^2\{b_1\}
\mathrm{Cov}(e_i, e_j) = -\sigma^2 h_{ij} ;; i \ne j
\mathrm{Cov}(e_i, \hat y_j) = 0
\mathrm{Cov}(y_1, y_n) = 0
\mathrm{Var}(y_0 - \hat y_0) = \sigma^2 (1 + 1/n + (x_0 - \bar x)^2/S_{xx})
E(Y_i - \beta_0 - \beta_1 X_i)^2 = \sigma^2
\mathrm{Corr}(b_0, b_1) = -\frac{\bar x}{\sqrt{\sum x_i^2/n}}
\mathrm{sd}(a + b\epsilon_i) = |b|\sigma
E[SST] = (n-1)\sigma^2 ;; \beta_1 = 0
E[\sum c_i y_i] = \beta_1 ;; \sum c_i = 0 ;; \sum c_i x_i = 1
\mathrm{Var}(b_1) = \sum (x_i-\bar x)^2 \sigma_i^2 / S_{xx}^2 ;; \mathrm{Var}(\epsilon_i) = \sigma_i^2
\mathrm{Var}(\sum w_i y_i) = \sigma^2 \sum w_i ;; \epsilon_i \sim N(0, \sigma^2/w_i) ;; w_i > 0
E[\hat\beta] = \beta ;; y_i = \alpha + \beta x_i + \epsilon_i
E[\tilde b] = \beta_1 ;; y_i = \beta_1 x_i + \epsilon_i ;; \tilde b = \sum x_i y_i / \sum x_i^2
E[\sum y_i/x_i] = \beta_0 \sum 1/x_i + n\beta_1
E\left[\left(\frac{\partial \ell}{\partial \beta_0}\right)^2\right] = n/\sigma^2 ;; \ell = -\sum \epsilon_i^2/(2\sigma^2)
0 \le R^2 \le 1
S_{xy}^2 \le S_{xx} S_{yy}
|S_{xy}| \le \sqrt{S_{xx} S_{yy}}
\sum (y_i - a - b x_i)^2 \ge SSE
\bar R^2 \le R^2
e_i^2 \le (1 - h_{ii}) SSE
(\sum a_i c_i)^2 \le \sum a_i^2 \sum c_i^2
\sum c_i^2 \ge 1/S_{xx} ;; \sum c_i = 0 ;; \sum c_i x_i = 1
\mathrm{Var}(\sum c_i y_i) \ge \mathrm{Var}(b_0) ;; \sum c_i = 1 ;; \sum c_i x_i = 0
\sum w_i e_i^2 \ge 0 ;; w_i > 0
(\sum w_i x_i)^2 \le \sum w_i \sum w_i x_i^2 ;; w_i > 0
\sum |e_i| \ge 0
a + c \ge 0 ;; |a| \le c
\sum x_i^2 > n \bar x^2
|\frac{S_{xy}}{S_{xx} + \lambda}| \le |b_1| ;; \lambda > 0
\frac{\sigma^2}{\sum x_i^2} \le \mathrm{Var}(b_1)
\mathrm{Var}(Y^* - \hat y^*) = \sigma^2\left(1 + \frac1n + \frac{(x^* - \bar x)^2}{SXX}\right) ;; \hat y^* = \hat\beta_0 + \hat\beta_1 x^* ;; Y^* = \beta_0 + \beta_1 x^* + \epsilon^*
\frac{\mathrm{d}\mathrm{LL}(\hat\beta_0,\hat\beta_1,\hat\sigma^2)}{\mathrm{d}\sigma^2} = -\frac{n}{2\hat\sigma^2} + \frac{1}{2(\hat\sigma^2)^2}\sum (y_i - \hat\beta_0 - \hat\beta_1 x_i)^2 ;; \mathrm{LL}(\beta_0,\beta_1,\sigma^2) = -\frac n2 \log(2\pi\sigma^2) - \frac{1}{2\sigma^2}\sum (y_i - \beta_0 - \beta_1 x_i)^2
r = \frac{1}{n-1}\sum z_{x,i} z_{y,i} ;; z_{x,i} = (x_i - \bar x)/s_x ;; z_{y,i} = (y_i - \bar y)/s_y ;; s_x = \sqrt{S_{xx}/(n-1)} ;; s_y = \sqrt{S_{yy}/(n-1)}
r = \frac{1}{n-1}\sum z_{x_i} z_{y_i} ;; z_{x_i} = (x_i - \bar x)/s_x ;; z_{y_i} = (y_i - \bar y)/s_y
\sum x_i' y_i' = S_{xy} ;; x_i' = x_i - \bar x ;; y_i' = y_i - \bar y
\sum x_i y_i = \sum (X_i - \bar X)(Y_i - \bar Y) ;; x_i = X_i - \bar X ;; y_i = Y_i - \bar Y
\hat\beta_1 = \frac{\sum x_i y_i}{\sum x_i^2} ;; x_i = X_i - \bar X ;; y_i = Y_i - \bar Y
\sum k_i X_i = 1 ;; k_i = \frac{x_i}{\sum x_i^2} ;; x_i = X_i - \bar X
\hat\beta_2 = \frac{S_{xy}}{S_{xx}} ;; Y_i = \beta_1 + \beta_2 X_i + u_i
\mathrm{var}(\hat\beta_2) = \sigma^2/S_{xx} ;; Y_i = \beta_1 + \beta_2 X_i + u_i
\text{SS(Total)} = \text{SS(Reg)} + \text{SS(Res)} ;; \text{SS(Total)} = \sum (y_i - \bar y)^2 ;; \text{SS(Reg)} = \sum (\hat y_i - \bar y)^2 ;; \text{SS(Res)} = \sum e_i^2
\sum_{t=1}^T (y_t - \bar y)^2 = \sum_{t=1}^T y_t^2 - T \bar y^2
\sum_{i=1}^m (y_i - \bar y) = 0 ;; \bar y = \frac1m \sum_{i=1}^m y_i
b_{yx} b_{xy} = r^2 ;; b_{yx} = S_{xy}/S_{xx} ;; b_{xy} = S_{xy}/S_{yy}
\mathrm{Var}(\tilde\beta_1) \ge \mathrm{Var}(\hat\beta_1) ;; \tilde\beta_1 = (y_n - y_1)/(x_n - x_1)
H^2 = H
H' = H
(I - H)(I - H) = I - H
X^T e = 0
\mathrm{tr}(I - H) = n - p
e'e = y'y - \hat\beta' X' y
\sum e_i^2 = y'(I - H)y
\sum (y_i - x_i'\beta)^2 = \|y - X\beta\|^2
X'X = \sum x_i x_i'
\hat\beta = \beta + (X'X)^{-1} X' \epsilon
y'X\beta = \beta'X'y
\mathrm{tr}(AB) = \mathrm{tr}(BA)
(AB)^{-1} = B^{-1} A^{-1}
((X'X)^{-1})' = (X'X)^{-1}
(X'X/n)^{-1} X'y/n = \hat\beta
(X'X + \lambda I)^{-1} X'X \hat\beta = (X'X + \lambda I)^{-1} X'y
(A + uv')^{-1} = A^{-1} - \frac{A^{-1} u v' A^{-1}}{1 + v'A^{-1}u}
\frac{\partial \beta' A \beta}{\partial \beta} = (A + A')\beta
\frac{\partial \beta' A \beta}{\partial \beta} = 2A\beta ;; A' = A
\frac{\partial^2 (y - Xb)'(y - Xb)}{\partial b \partial b'} = 2X'X
\frac{\partial y'X\beta}{\partial \beta} = y'X
E[\hat{\boldsymbol\beta}] = \boldsymbol\beta
\mathrm{Var}(\hat\beta) = \sigma^2 (X'X)^{-1}
\mathrm{Var}(\mathbf{e}) = \sigma^2 (I - H)
\mathrm{Cov}(\hat{\boldsymbol\beta}, \mathbf e) = 0
E[e'e] = (n - p)\sigma^2
\mathrm{Var}(e'e) = 2(n - p)\sigma^4
E[y'Ay] = \sigma^2 \mathrm{tr}(A) + \beta'X'AX\beta
\mathrm{Var}(a'\hat\beta) = \sigma^2 a'(X'X)^{-1} a
\mathrm{Var}(\hat\beta) = (X'X)^{-1} X' \Omega X (X'X)^{-1} ;; \mathrm{Var}(\epsilon) = \Omega
\mathrm{Var}(\tilde\beta) = \sigma^2 (X'WX)^{-1} ;; \tilde\beta = (X'WX)^{-1}X'Wy ;; \mathrm{Var}(\epsilon) = \sigma^2 W^{-1}
\mathrm{Var}(Cy) = \sigma^2 (X'X)^{-1} + \sigma^2 DD' ;; C = (X'X)^{-1}X' + D ;; DX = 0
\mathrm{Var}(Cy) \succeq \mathrm{Var}(\hat\beta) ;; CX = I
(y - X\beta)'(y - X\beta) \ge e'e
y'y \ge \hat y' \hat y
I - H \succeq 0
\mathbf{1}'e = 0 ;; H\mathbf{1} = \mathbf{1}
SST = SSR + SSE ;; H\mathbf{1} = \mathbf{1}
X'X = \begin{pmatrix} n & \sum x_i \\ \sum x_i & \sum x_i^2 \end{pmatrix}
(X'X)^{-1} = \frac{1}{n S_{xx}} \begin{bmatrix} \sum X_i^2 & -n\bar X \\ -n\bar X & n \end{bmatrix}
(X'X)^{-1} X'y = \begin{pmatrix} \bar y - \hat\beta_1 \bar x \\ S_{xy}/S_{xx} \end{pmatrix}
\mathbf{x}^T \mathbf{y} = \sum x_i y_i
\mathbf{x}^T \mathbf{e} = 0
h_{ii} = x_i^T (X^T X)^{-1} x_i
e_i = y_i - x_i' \hat\beta
\mathrm{Var}(x_i' \hat\beta) = \sigma^2 h_{ii}
\mathrm{Var}(y_i - x_i' \hat\beta) = \sigma^2 (1 - h_{ii})
\mathrm{Var}(\hat y_0) = \sigma^2 x_0' (X'X)^{-1} x_0
\|Hy\| \le \|y\|
\|y - \bar y\|^2 = SST
H(1 - H) = 0
\mathrm{Cov}(\sigma^T, y'y) = 0
"""

REFUTED = r"""
\sum x_i y_i^2 = \sum x_i y_i ;; x_i \in \{0,1\}
y_0 = b_0 + b_1 x_0 ;; \sum e_i^2 = 0
d_i = 0 ;; \sum d_i^3 = 0
\frac{n}{n + 50} \le \frac{9}{10}
\sum_i \sum_j a_{ij} x_i = \sum_i \sum_j a_{ij} x_j
\mathrm{Cov}(e_i, e_j) = \sigma^2 \delta_{ij}
\mathrm{Cov}(y_i, y_j) = \begin{cases} 0 & i = j \\ \sigma^2 & i \ne j \end{cases}
\begin{vmatrix} n & \sum x_i \\ \sum x_i & \sum x_i^2 \end{vmatrix} = S_{xx}
\sum w_i \sum \frac{1}{w_i} \ge n^2
\log a < a - 1
\frac{\partial \hat y_i}{\partial y_i} = 1 - h_{ii}
\frac{d}{d x_0} \mathrm{Var}(\hat y_0) = \sigma^2 (x_0 - \bar x)/S_{xx}
\frac{\partial}{\partial c_j} \sum c_i^2 = 2 \sum c_i
(x_i - \bar x)^2 / S_{xx} \le 0.99
|\sum x_i| < \sum |x_i|
\sum_{i=2}^n x_i = (n-1)\bar x
\sum_{i=2}^n x_{i-1} = \sum_{i=2}^n x_i
\sum_{i \ne j} x_i x_j = (\sum x_i)^2
\sum_{i<j} x_i y_j = \frac12 \sum_{i \ne j} x_i y_j
\sum_i \frac{x_i}{\sum_j |x_i - x_j|} = \frac{\sum x_i}{\sum_j |x_1 - x_j|}
\sum (x_i - \bar x)^3 = 0
(n - 3)(n - 4)(n - 5)(n - 6)(n - 7)(n - 8) = 0
\sum e_i = 0 ;; b_0 = \bar y
SST = SSR + SSE ;; \hat y_i = c x_i
\sqrt{b_1^2} = b_1
\sqrt{S_{xx} + S_{yy}} = \sqrt{S_{xx}} + \sqrt{S_{yy}}
\sum \sqrt{w_i} = \sqrt{\sum w_i}
\log \sum w_i = \sum \log w_i
\prod x_i^2 = (\sum x_i)^2
|a|^3 = a^3
\frac{\partial}{\partial b} \sum |y_i - b x_i| = 0
\frac{\partial}{\partial b} \sum \frac{1}{y_i - b x_i} = 0
\frac{\partial Q}{\partial b_0} = 2\sum e_i ;; Q = \sum e_i^2
E[b_1^2] = \beta_1^2
E[SSE^2] = (n-2)^2\sigma^4
\mathrm{Cov}(b_0, b_1) = 0
\mathrm{Cov}(e_i, e_j) = -\sigma^2 h_{ij}
\mathrm{Cov}(y_2, y_{n-1}) = 0
\mathrm{Var}(y_0 - \hat y_0) = \mathrm{Var}(\hat y_0)
\mathrm{Var}(b_1) = \sigma^2/S_{xx} ;; \mathrm{Var}(\epsilon_i) = \sigma_i^2
E[MSR] = \sigma^2
SSE > 0
\bar R^2 \ge 0
h_{ii} < 1
h_{ij} \ge 0
\sum w_i e_i^2 \ge 0
\sum x_i^2 \ge \sum x_i
|b_1| \le 1000
\sum c_i^2 \ge 1/S_{xx} ;; \sum c_i = 0
r \ne 1
\prod a^2 > 0
\frac{\partial}{\partial a} c^a = 0
(a^2)^n > 0
\mathrm{sign}(b_1)^2 = 1
\sum_{i=6}^n 1 = n - 5
\sum X_i = 0 ;; x_i = X_i - \bar X
H = I
AB = BA ;; A' = A
(AB)' = A'B'
X'y = X'e
\mathrm{tr}(H) = n
\mathrm{tr}(AB) = \mathrm{tr}(A)\mathrm{tr}(B)
(A + B)^{-1} = A^{-1} + B^{-1}
\frac{\partial \beta' A \beta}{\partial \beta} = 2A\beta
\mathrm{Var}(\mathbf{e}) = \sigma^2 I
\mathrm{Var}(\hat\beta) = \sigma^2 (X'X)^{-1} ;; \mathrm{Var}(\epsilon) = \Omega
E[e'e] = n\sigma^2
E[(X'X + \lambda I)^{-1} X'y] = \beta
H \succeq I
Z(Z'Z)^{-1}Z' = I
y_i = x_i' \hat\beta
\mathrm{Cov}(y_i - x_i'\beta, \epsilon_j) = 0
X'X = \begin{pmatrix} n & \sum x_i \\ \sum x_i & S_{xx} \end{pmatrix}
"""

UNDECIDED = r"""
\frac{\partial Q}{\partial c}\Big|_{\hat a,\hat c} = 0 ;; Q(a,c)=\sum (y_i-a-c x_i)^2
\frac{\partial Q}{\partial \beta_1}\Big|_{b_1} = 0 ;; Q(\beta_0,\beta_1)=\sum (y_i-\beta_0-\beta_1x_i)^2
\prod \prod \prod (a^2 + 2) \ge \prod \prod (a^2 + 2) + \log(2)
(X'X)^{-11} X'y = \begin{pmatrix} b_0 \\ b_1 \end{pmatrix}
M X_1 = 0
\frac{\partial \hat y_i}{\partial y_i} = x_i'(X'X)^{-1}x_i
\frac{\partial \mathbf{y}'\mathbf{y} \sigma^3}{\partial \sigma^3} = \mathbf{y}'\mathbf{y}
\frac{\partial \hat y_i}{\partial x_i} = b_1
\frac{\partial y_i}{\partial x_i} = \beta_1
\frac{\partial e_i}{\partial y_i} = 1
\frac{\partial \epsilon_i}{\partial x_i} = 0
\frac{\partial E[y_i]}{\partial y_i} = 1
\frac{\sum x_i e_i}{\sum e_i} = 0
\sqrt{-1 - S_{xx}} = \sqrt{-1 - S_{xx}}
\mathrm{Var}(aZ) = a \mathrm{Var}(Z)
E[R^2] = 0
\frac{\partial Q}{\partial \beta_0} = 0
f(x) = f(x)
x_1 = 5 ;; S_{xx} = 0
\mathrm{Var}(\bar y) = \sigma^2/n ;; \mathrm{Cov}(\epsilon_i, \epsilon_j) = \rho\sigma^2
E[b_1] = 0 ;; S_{xy} = 0
X'X\hat\beta = y
\mathrm{tr}(X) = p
\mathbf{1}'e = 0
(X'WX)' = X'WX
aa' = a'a
\mathrm{tr}(I) = n
E[e'e] = (n - k)\sigma^2
(x_1 + y_1 + a + b + c)^{100} = (a + b + c + x_1 + y_1)^{100} + 0
"""


def rows(verdict, table):
    return [pytest.param(verdict, row, id=row) for row in table.strip().splitlines()]


@pytest.mark.parametrize(
    ("verdict", "row"),
    rows("proved", PROVED) + rows("refuted", REFUTED) + rows("undecided", UNDECIDED),
)
def test_verdict(verdict, row):
    claim, *given = row.split(" ;; ")
    report = workings.check(claim, given=given)
    assert report.verdict == verdict, [(step.text, step.note) for step in report.steps]


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        (r"\sum e_i = 0", []),
        (r"R^2 = SSR/SST", ["SST ≠ 0"]),
        (r"F = t^2", ["SSE ≠ 0"]),
        (r"x_5 + x_1 = x_1 + x_5", ["n ≥ 5"]),
        (r"\sum \frac{x_i}{x_i} = n", ["xᵢ ≠ 0"]),
    ],
)
def test_a_proof_lists_its_conditions(claim, expected):
    (step,) = workings.check(claim).steps
    assert (step.verdict, step.assumptions) == ("proved", expected)


@pytest.mark.parametrize(
    ("claim", "word"),
    [
        (r"E[b_1] = \beta_1", "have mean 0"),
        (r"E[MSE] = \sigma^2", "uncorrelated"),
        (r"\mathrm{Cov}(\epsilon_1^2, \epsilon_2^2) = 0", "independent, with"),
        (r"\mathrm{Var}(SSE) = 2(n-2)\sigma^4", "normal"),
        (r"\mathrm{Var}(\hat{\boldsymbol\beta}) = \sigma^2 (X'X)^{-1}", "uncorrelated"),
        (r"\mathrm{Var}(e'e) = 2(n-p)\sigma^4", "normal"),
    ],
)
def test_a_proof_says_what_it_needs_of_the_errors(claim, word):
    (assumption,) = workings.check(claim).steps[0].assumptions
    assert word in assumption


@pytest.mark.parametrize("point", ["a = x_i", "a = 0", "a = c", "a = d, c = d", r"a = \bar y", "d"])
def test_a_derivative_is_not_renamed_into_another(point):
    assert workings.check(rf"\frac{{d}}{{da}} (a c)\Big|_{{{point}}} = c").verdict == "unreadable"


@pytest.mark.parametrize("name", ["H_{i#}", r"n_{\#1}", r"x_{\beta^{#}}"])
def test_a_name_with_a_hash_sign_is_shown_whole(name):
    (step,) = workings.check(f"{name} = 2").steps
    assert step.verdict == "refuted" and "#" in step.text and "#" in str(step.counterexample)
